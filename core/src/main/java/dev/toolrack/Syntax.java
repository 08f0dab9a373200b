package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.regex.Pattern;

/** The forms that names must have, each with the advice for one that does not. */
enum Syntax {
  TOOL_NAME(
      "[A-Za-z_][A-Za-z0-9_-]{0,63}",
      "1 to 64 ASCII letters, digits, _ or -, starting with a letter or _"),
  GROUP_NAME(
      "[A-Za-z0-9_][A-Za-z0-9_-]{0,63}",
      "1 to 64 ASCII letters, digits, _ or -, not starting with -"),
  TENANT(
      "[A-Za-z0-9][A-Za-z0-9_.-]{0,63}",
      "1 to 64 ASCII letters, digits, _, . or -, starting with a letter or a digit"),
  SLUG(
      "[a-z0-9][a-z0-9-]{0,63}", "1 to 64 lower-case ASCII letters, digits or -, such as shop-api"),

  TYPE("[a-z][a-z0-9_-]{0,63}", "the lower-case name of a target, such as http"),
  VERSION(Parts.VERSION, "three numbers without leading zeros, such as 1.0.0"),
  CAPABILITY(
      "(capability:(?=[^/]{1,253}/)"
          + Parts.LABEL
          + "(\\."
          + Parts.LABEL
          + ")+/)?[a-z][a-z0-9_-]{0,63}(@"
          + Parts.VERSION
          + ")?",
      "a lower-case name with an optional version, such as order-lookup or order-lookup@2.0.0");

  private final Pattern pattern;
  private final String advice;

  Syntax(String regex, String advice) {
    this.pattern = Pattern.compile(regex);
    this.advice = advice;
  }

  /** Returns the value, or refuses it as a field of the named subject. */
  String check(String kind, String subject, String field, String value) {
    if (!pattern.matcher(requireNonNull(value, field)).matches()) {
      throw new DefinitionException(kind, subject, field + " must be " + advice + ".");
    }
    return value;
  }

  private static final class Parts {
    static final String NUMBER = "(0|[1-9][0-9]{0,17})";
    static final String VERSION = NUMBER + "\\." + NUMBER + "\\." + NUMBER;
    static final String LABEL = "[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?";

    private Parts() {}
  }
}
