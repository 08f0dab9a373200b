package dev.toolrack.lint;

import dev.toolrack.Finding;
import dev.toolrack.Tool;
import dev.toolrack.schema.CompiledSchema;
import dev.toolrack.schema.DeclaredProperty;
import dev.toolrack.schema.Fault;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import dev.toolrack.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The advice that applies to a definition whatever its target. */
public final class Lint {
  /** Leaves ten characters for the name of a server. */
  private static final int LONGEST_SAFE_NAME = 50;

  /** Words that add nothing to a name. */
  private static final Set<String> FILLER =
      Set.copyOf(
          Words.of(
              "a an the this that of for to in on by with is it its and value parameter param"
                  + " field argument input string tool function get gets return returns given"));

  private static final List<String> KEYWORDS =
      List.of(
          ("$schema $id $ref $defs $anchor $comment definitions type enum const title description default"
                  + " examples example deprecated readOnly writeOnly format pattern minLength maxLength minimum maximum"
                  + " exclusiveMinimum exclusiveMaximum multipleOf items prefixItems additionalItems minItems maxItems"
                  + " uniqueItems contains minContains maxContains properties patternProperties additionalProperties"
                  + " required minProperties maxProperties propertyNames dependentRequired dependentSchemas dependencies"
                  + " unevaluatedItems unevaluatedProperties allOf anyOf oneOf not if then else contentEncoding"
                  + " contentMediaType contentSchema")
              .split(" "));

  private static final String NUMBER = "-?\\d[\\d,]*+(?:\\.\\d++)?";
  private static final Pattern UPPER =
      prose(
          "\\b(?:max(?:imum)?\\.?(?: value| length)?(?: is| of|:)?|at most|up to|no more than|"
              + "no longer than|(?:cannot|not) exceed|limited to) "
              + NUMBER);
  private static final Pattern LOWER =
      prose(
          "\\b(?:min(?:imum)?\\.?(?: value| length)?(?: is| of|:)?|at least|no (?:less|fewer) than) "
              + NUMBER);
  private static final Pattern RANGE =
      prose(
          "\\bbetween %1$s and %1$s|\\bfrom %1$s to %1$s|(?:\\(|, |\\brange:? )%1$s ?(?:-|–|to) ?%1$s(?:\\)|\\.?$)"
              .formatted(NUMBER));
  private static final String QUOTED = "['\"`][^'\"`]{1,40}['\"`]";
  private static final Pattern CHOICES =
      prose(
          ("\\bone of:? %2$s(?:,| or) |\\b(?:allowed|valid|possible|accepted|supported) (?:values|options)"
                  + "(?: are|:)|\\beither %2$s or |%1$s,? or %1$s|: \\w+(?:, \\w+)*+,? or \\w+\\.?$")
              .formatted(QUOTED, "(?:" + QUOTED + "|(?!the |an? )[\\w-]+)"));
  private static final Pattern EXAMPLE =
      prose("(?:such as|e\\.g\\.|for example|for instance|example:|\\blike\\b).*?(?:\\. |$)");

  private final Tool tool;
  private final List<Finding> findings = new ArrayList<>();

  private Lint(Tool tool) {
    this.tool = tool;
  }

  public static List<Finding> check(Tool tool) {
    Lint lint = new Lint(tool);
    lint.name();
    lint.description();
    CompiledSchema schema = CompiledSchema.compile(tool.inputSchema().toTree());
    lint.typos(DeclaredProperty.root(schema));
    DeclaredProperty.in(schema).forEach(lint::parameter);
    return lint.findings;
  }

  private static Pattern prose(String regex) {
    return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
  }

  private void name() {
    if (tool.name().length() > LONGEST_SAFE_NAME) {
      add(
          "long-name",
          "name",
          "has over "
              + LONGEST_SAFE_NAME
              + " characters. Some clients hide a tool whose name, with its server's, has over 60. Shorten it, or import with maxNameLength.");
    }
  }

  private void description() {
    String advice = " Say what the tool does, what it returns and when to use it.";
    if (tool.description().isBlank()) {
      add("missing-description", "description", "is missing." + advice);
    } else if (repeats(tool.description(), tool.name())) {
      add("weak-description", "description", "only repeats the name." + advice);
    } else if (Words.of(tool.description()).size() <= 2) {
      add("weak-description", "description", "is a word or two." + advice);
    }
  }

  private void parameter(DeclaredProperty value) {
    String field = "inputSchema" + value.place();
    String advice = " Say what the value means, with its unit or an example.";
    if (value.description().isEmpty()) {
      if (value.isTopLevel() && !value.states("const")) {
        add("missing-description", field, "has no description." + advice);
      }
    } else if (repeats(value.description(), value.name())) {
      add("weak-description", field, "has a description that only repeats its name." + advice);
    } else if (value.isTopLevel() && Words.of(value.description()).size() == 1) {
      add("weak-description", field, "has a description of one word." + advice);
    }
    List<Fault> faults = value.defaultFaults();
    if (!faults.isEmpty()) {
      add(
          "invalid-default",
          field,
          "has a default that fails its own schema and is never applied: it "
              + faults.get(0).message()
              + ". Correct it or remove it.");
    } else if (value.isRequired() && value.hasDefault()) {
      add(
          "required-with-default",
          field,
          "is required and has a default. Take it out of required, or remove the default.");
    }
    if (value.lacksItems()) {
      add(
          "array-without-items",
          field,
          "is an array without items, which some model APIs refuse. Add items.");
    }
    prose(value, field);
    typos(value);
  }

  /** JSON Schema ignores a keyword that it does not know, so the rule is silently off. */
  private void typos(DeclaredProperty value) {
    String field = "inputSchema" + value.place();
    for (String key : value.keys()) {
      String hint =
          KEYWORDS.contains(key) || key.startsWith("x-") ? "" : Spelling.didYouMean(key, KEYWORDS);
      if (!hint.isEmpty()) {
        add(
            "unknown-keyword",
            field,
            "has " + Text.quote(key) + ", which is not a keyword and does nothing." + hint);
      }
    }
    for (String name : value.undeclaredRequirements()) {
      add(
          "required-but-undeclared",
          field,
          "requires "
              + Text.quote(name)
              + ", which is not among its properties. Add it, or correct the name.");
    }
  }

  private void prose(DeclaredProperty value, String field) {
    if (value.states("enum", "const", "pattern")) {
      return;
    }
    String text = EXAMPLE.matcher(Text.cut(value.description(), 2_000)).replaceAll(" ").strip();
    boolean range = RANGE.matcher(text).find();
    boolean upperMissing =
        (range || UPPER.matcher(text).find())
            && !value.states(
                "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties");
    boolean lowerMissing =
        (range || LOWER.matcher(text).find())
            && !value.states(
                "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties");
    if (upperMissing || lowerMissing) {
      add(
          "limit-only-in-prose",
          field,
          "has a limit in its description that the schema does not enforce. Add minimum, maximum,"
              + " maxLength or maxItems.");
    }
    if ((value.admits("string") || value.admits("array")) && CHOICES.matcher(text).find()) {
      add(
          "choices-only-in-prose",
          field,
          "has choices in its description that the schema does not enforce. Add enum.");
    }
  }

  private static boolean repeats(String description, String name) {
    List<String> named = Words.of(name);
    return Words.of(description).stream()
        .allMatch(word -> FILLER.contains(word) || named.contains(word));
  }

  private void add(String rule, String field, String advice) {
    findings.add(Finding.of(tool, rule, field, advice));
  }
}
