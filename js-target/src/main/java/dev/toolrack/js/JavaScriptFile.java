package dev.toolrack.js;

import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds {@code main} and the JSDoc in a file. It reads text and parses no JavaScript, so the host
 * never loads GraalJS; the code itself is checked when the tool is registered.
 */
final class JavaScriptFile {
  private static final Pattern EXPORT =
      Pattern.compile(
          "(?m)(?<=\\*/ )export(?: +default)? +(?=(?:async +)?function +main\\b)"
              + "|^(?:export(?: +default)? +(?=(?:(?:async +)?function|const|let|var) +[\\w$])"
              + "|(?:export *|export +default +|module\\.exports *= *|(?:module\\.)?exports\\.main *= *)"
              + "(?:main|\\{ *main *}) *;? *$)");
  private static final Pattern MAIN =
      Pattern.compile(
          "(?m)(?:^|(?<=\\*/))[ \\t]*+(?:(?:async +)?function +main\\s*+\\("
              + "|(?:const|let|var) +main\\s*+=\\s*+(?:async\\b\\s*+)?(?:function\\b[\\w ]*+)?\\(?)");
  private static final Pattern PREAMBLE = Pattern.compile("\\s++|//.*+|(['\"])use strict\\1;?");
  private static final Pattern DECLARATION =
      Pattern.compile("[ \\t]*+\\n?[ \\t]*+(?:async +)?function +([\\w$]++) *\\(");
  private static final Pattern NAME = Pattern.compile("[\\p{L}\\d_$]++");

  private final String code;
  private final int mainStart;
  private final List<String> mainParameters;
  private final List<JsDoc> docs = new ArrayList<>();

  JavaScriptFile(String text) {
    // The code becomes a function body, where neither is allowed. Every line keeps its number.
    code = EXPORT.matcher(text.replaceFirst("^#!", "//")).replaceAll("");
    Matcher main = MAIN.matcher(code);
    mainStart = main.find() ? main.start() : -1;
    mainParameters = mainStart < 0 ? List.of() : parametersAt(main.end());
    if (mainParameters.size() > 1) {
      throw new DefinitionException(
          "line %s: main gets one object that holds every argument. Write main(args) or main({ a, b })."
              .formatted(lineAt(mainStart)));
    }
    docAboveMain().ifPresent(docs::add);
    leadingDoc().ifPresent(docs::add);
  }

  String code() {
    return code;
  }

  String description() {
    return docs.stream()
        .map(JsDoc::description)
        .filter(text -> !text.isEmpty())
        .findFirst()
        .orElse("");
  }

  InputSchema schema() {
    List<JsDoc.Tag> parameters =
        docs.stream()
            .map(JsDoc::parameters)
            .filter(tags -> !tags.isEmpty())
            .findFirst()
            .orElse(List.of());
    return InputSchema.fromJson(JsDocSchema.of(parameters, this::isArgumentsObject));
  }

  /** Whether the first documented name stands for all the arguments, and not for one of them. */
  private boolean isArgumentsObject(String name, boolean hasMembers) {
    String declared = mainParameters.isEmpty() ? "" : mainParameters.get(0);
    List<String> names = NAME.matcher(declared).results().map(MatchResult::group).toList();
    if (declared.startsWith("{")) {
      return hasMembers && !names.contains(name);
    }
    return names.indexOf(name) == 0 || name.equals("args") || name.equals("params");
  }

  private List<String> parametersAt(int start) {
    if (code.charAt(start - 1) != '(') {
      Matcher name = NAME.matcher(code).region(start, code.length());
      return name.lookingAt() ? List.of(name.group()) : List.of();
    }
    int end = Brackets.closing(code, start - 1);
    String list =
        end < 0
            ? ""
            : code.substring(start, end).replaceAll("(?s)/\\*.{0,500}?\\*/|//[^\\n]*+", "");
    return Brackets.split(list, ',').stream().filter(part -> !part.isEmpty()).toList();
  }

  private Optional<JsDoc> docAboveMain() {
    String before = code.substring(0, Math.max(0, mainStart)).stripTrailing();
    int end = before.length() - 2;
    if (!before.endsWith("*/")) {
      return Optional.empty();
    }
    int start = before.lastIndexOf("/**", end - 3);
    return start >= 0 && before.indexOf("*/", start + 2) == end
        ? Optional.of(docAt(start, end))
        : Optional.empty();
  }

  /** The first JSDoc before any code, unless it is a licence or belongs to a helper. */
  private Optional<JsDoc> leadingDoc() {
    Matcher preamble = PREAMBLE.matcher(code);
    int at = 0;
    while (true) {
      int end = code.startsWith("/*", at) ? code.indexOf("*/", at + 2) : -1;
      if (end >= 0) {
        if (code.startsWith("/**", at)
            && end > at + 2
            && !JsDoc.isLicence(code.substring(at, end))) {
          Matcher function = DECLARATION.matcher(code).region(end + 2, code.length());
          boolean ofHelper =
              function.lookingAt() && (mainStart >= 0 || !getsTheArguments(function));
          return ofHelper ? Optional.empty() : Optional.of(docAt(at, end));
        }
        at = end + 2;
      } else if (preamble.region(at, code.length()).lookingAt()) {
        at = preamble.end();
      } else {
        return Optional.empty();
      }
    }
  }

  /** Whether the body hands a function its arguments, whole or each under its own name. */
  private boolean getsTheArguments(MatchResult function) {
    String name = function.group(1);
    String rest = code.substring(function.end());
    if (!rest.contains(name) && !rest.contains("args") && !rest.contains("params")) {
      throw new DefinitionException(
          "line %s: nothing calls %s. Name it main.".formatted(lineAt(function.start(1)), name));
    }
    String each =
        parametersAt(function.end()).stream()
            .map(parameter -> "(?:args|params)\\." + Pattern.quote(parameter.split("[ =]", 2)[0]))
            .collect(Collectors.joining(",\\s*"));
    return Pattern.compile(Pattern.quote(name) + "\\(\\s*(?:args|params|" + each + ")\\s*\\)")
        .matcher(rest)
        .find();
  }

  private JsDoc docAt(int start, int end) {
    return JsDoc.parse(code.substring(start + 3, end), lineAt(start));
  }

  private int lineAt(int offset) {
    return 1 + (int) code.chars().limit(offset).filter(c -> c == '\n').count();
  }
}
