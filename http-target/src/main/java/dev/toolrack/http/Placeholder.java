package dev.toolrack.http;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.util.List;

/**
 * What stands between double braces.
 *
 * @param path the steps from the arguments to the value; empty unless the kind is an argument
 */
record Placeholder(Kind kind, String name, List<String> path, Encoding encoding) {
  enum Kind {
    ARGUMENT,
    SECRET,
    CALLER
  }

  static Placeholder parse(String inner, TemplateField field) {
    String text = inner.strip();
    // The prefixes come first: a schema must not be able to turn a secret into an argument.
    int colon = text.indexOf(':');
    String prefix = colon < 0 ? "" : text.substring(0, colon).strip();
    if (prefix.equals("secret") || prefix.equals("caller")) {
      String name = text.substring(colon + 1).strip();
      if (name.isEmpty()) {
        throw field.refuse("uses {{" + text + "}} without a name. Write {{" + prefix + ":name}}.");
      }
      return new Placeholder(
          prefix.equals("secret") ? Kind.SECRET : Kind.CALLER, name, List.of(), Encoding.NONE);
    }
    TemplateScope scope = field.scope();
    List<String> path = scope.pathOf(text);
    if (path == null) {
      throw field.refuse("uses {{" + text + "}}, which is not a parameter." + scope.advice(text));
    }
    return new Placeholder(
        Kind.ARGUMENT, text, path, scope.encodings().getOrDefault(text, Encoding.NONE));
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
