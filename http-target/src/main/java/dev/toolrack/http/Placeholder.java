package dev.toolrack.http;

import dev.toolrack.Configuration;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.util.List;
import java.util.Set;

/**
 * What stands between double braces.
 *
 * @param path the steps from the arguments to the value; empty unless the kind is an argument
 */
record Placeholder(Kind kind, String name, List<String> path) {

  enum Kind {
    ARGUMENT,
    SECRET,
    CALLER
  }

  static Placeholder parse(String inner, Field field) {
    String text = inner.strip();
    // A declared name wins, so that a parameter may have a dot or a colon in its name. The two
    // prefixes are exempt: a schema must not be able to turn a secret into an argument.
    int colon = text.indexOf(':');
    String prefix = colon < 0 ? "" : text.substring(0, colon).strip();
    if (prefix.equals("secret") || prefix.equals("caller")) {
      String name = text.substring(colon + 1).strip();
      if (name.isEmpty()) {
        throw field.refuse("uses {{" + text + "}} without a name. Write {{" + prefix + ":name}}.");
      }
      return new Placeholder(prefix.equals("secret") ? Kind.SECRET : Kind.CALLER, name, List.of());
    }
    Set<String> parameters = field.schema().parameters();
    List<String> path = parameters.contains(text) ? List.of(text) : List.of(text.split("\\.", -1));
    if (!field.schema().declares(path)) {
      throw field.refuse(
          "uses {{" + text + "}}, which is not a parameter." + advice(text, path, parameters));
    }
    return new Placeholder(Kind.ARGUMENT, text, path);
  }

  private static String advice(String text, List<String> path, Set<String> parameters) {
    if (text.contains(":")) {
      return " For other values, write {{secret:name}} or {{caller:name}}.";
    }
    String nearest =
        parameters.contains(path.get(0)) ? "" : Configuration.didYouMean(path.get(0), parameters);
    return nearest.isEmpty() ? " Declare it in inputSchema." : nearest;
  }

  /**
   * Returns the failure of a call whose value does not fit its place. Only an argument is the
   * model's to correct. The message never quotes the value.
   */
  ToolException refuse(String problem) {
    return switch (kind) {
      case ARGUMENT ->
          new ToolException(
              Verdict.INVALID_ARGUMENTS, "The argument \"" + name + "\" " + problem + ".");
      case SECRET ->
          new ToolException(Verdict.FAILED, "The secret \"" + name + "\" " + problem + ".");
      case CALLER ->
          new ToolException(
              Verdict.FAILED, "The caller attribute \"" + name + "\" " + problem + ".");
    };
  }

  @Override
  public String toString() {
    return switch (kind) {
      case ARGUMENT -> "{{" + name + "}}";
      case SECRET -> "{{secret:" + name + "}}";
      case CALLER -> "{{caller:" + name + "}}";
    };
  }
}
