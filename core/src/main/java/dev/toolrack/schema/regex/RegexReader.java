package dev.toolrack.schema.regex;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** A cursor over an ECMAScript pattern that translates its characters and classes for the JDK. */
final class RegexReader {
  private static final String SPACE = "\\t-\\r\\p{Zs}\\x{2028}\\x{2029}\\x{FEFF}";
  private static final String EVERYTHING = "\\x{0}-\\x{10FFFF}";
  private static final Pattern HEX =
      Pattern.compile(
          "x(\\p{XDigit}{2})|u(\\p{XDigit}{4})|u\\{0*(\\p{XDigit}{1,5}|10\\p{XDigit}{4})}");
  private static final Pattern LOW_SURROGATE = Pattern.compile("\\\\u([dD][c-fC-F]\\p{XDigit}{2})");
  private static final Pattern CONTROL = Pattern.compile("c([A-Za-z])");
  private static final Pattern NUL = Pattern.compile("0(?!\\d)");
  private static final Pattern PROPERTY = Pattern.compile("([pP])\\{(?:(\\w+)=)?(\\w+)}");

  /** Unicode's general categories, each with its long name. */
  private static final List<String> CATEGORIES =
      List.of(
          """
          L Letter LC Cased_Letter Lu Uppercase_Letter Ll Lowercase_Letter Lt Titlecase_Letter
          Lm Modifier_Letter Lo Other_Letter M Mark Mn Nonspacing_Mark Mc Spacing_Mark
          Me Enclosing_Mark N Number Nd Decimal_Number Nd digit Nl Letter_Number No Other_Number
          P Punctuation P punct Pc Connector_Punctuation Pd Dash_Punctuation Ps Open_Punctuation
          Pe Close_Punctuation Pi Initial_Punctuation Pf Final_Punctuation Po Other_Punctuation
          S Symbol Sm Math_Symbol Sc Currency_Symbol Sk Modifier_Symbol So Other_Symbol Z Separator
          Zs Space_Separator Zl Line_Separator Zp Paragraph_Separator C Other Cc Control Cf Format
          Cs Surrogate Co Private_Use Cn Unassigned"""
              .split("\\s+", -1));

  private static final Map<String, String> BINARY_PROPERTIES =
      Map.of(
          "Alphabetic", "IsAlphabetic",
          "Alpha", "IsAlphabetic",
          "Lowercase", "IsLowercase",
          "Uppercase", "IsUppercase",
          "White_Space", "IsWhite_Space",
          "Ideographic", "IsIdeographic",
          "Assigned", "IsAssigned",
          "ASCII", "ASCII",
          "ASCII_Hex_Digit", "XDigit",
          "Any", "all");

  private final String source;
  private int at;

  RegexReader(String source) {
    this.source = source;
  }

  static String literal(int c) {
    return c < 128 && Character.isLetterOrDigit(c)
        ? Character.toString(c)
        : "\\x{" + Integer.toHexString(c) + "}";
  }

  boolean atEnd() {
    return at == source.length();
  }

  boolean sees(String text) {
    return source.startsWith(text, at);
  }

  boolean take(String text) {
    boolean seen = sees(text);
    at += seen ? text.length() : 0;
    return seen;
  }

  @Nullable Matcher take(Pattern pattern) {
    Matcher matcher = pattern.matcher(source).region(at, source.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    at = matcher.end();
    return matcher;
  }

  int next() {
    if (atEnd()) {
      throw error("it ends inside a [ or after a \\");
    }
    int c = source.codePointAt(at);
    at += Character.charCount(c);
    return c;
  }

  PatternSyntaxException error(String problem) {
    return new PatternSyntaxException(problem, source, at);
  }

  /** Reads what follows a {@code [}. */
  String characterClass() {
    boolean negated = take("^");
    StringBuilder members = new StringBuilder();
    while (!take("]")) {
      int low = classMember(members);
      if (sees("-") && !sees("-]")) {
        take("-");
        StringBuilder upper = new StringBuilder();
        int high = classMember(upper);
        boolean range = low >= 0 && high >= 0;
        if (range && low > high) {
          throw error("a range in [] is out of order");
        }
        members.append(range ? "-" : literal('-')).append(upper);
      }
    }
    if (members.isEmpty()) {
      return (negated ? "[" : "[^") + EVERYTHING + "]";
    }
    return (negated ? "[^" : "[") + members + "]";
  }

  /** Appends one member, and returns its code point, or -1 for a set such as {@code \d}. */
  private int classMember(StringBuilder members) {
    int c = next();
    if (c == '\\') {
      String set = setEscape();
      if (set != null) {
        members.append(set);
        return -1;
      }
      c = take("b") ? '\b' : characterEscape();
    }
    members.append(literal(c));
    return c;
  }

  /** Reads what follows a backslash, if it stands for a set of characters. */
  @Nullable String setEscape() {
    if (sees("d") || sees("D") || sees("w") || sees("W")) {
      return "\\" + Character.toString(next());
    }
    if (sees("s") || sees("S")) {
      return (next() == 's' ? "[" : "[^") + SPACE + "]";
    }
    Matcher property = take(PROPERTY);
    return property == null
        ? null
        : "\\" + property.group(1) + "{" + property(property.group(2), property.group(3)) + "}";
  }

  private String property(@Nullable String kind, String name) {
    if ("Script".equals(kind) || "sc".equals(kind)) {
      return "sc=" + name;
    }
    int category = CATEGORIES.indexOf(name);
    if (category >= 0 && (kind == null || kind.equals("gc") || kind.equals("General_Category"))) {
      return CATEGORIES.get(category - category % 2);
    }
    String binary = kind == null ? BINARY_PROPERTIES.get(name) : null;
    if (binary == null) {
      throw error("the Unicode property " + name + " is not supported");
    }
    return binary;
  }

  /** Reads what follows a backslash, as one character. */
  int characterEscape() {
    Matcher hex = take(HEX);
    if (hex != null) {
      int c = Integer.parseInt(hex.group().replaceAll("[xu{}]", ""), 16);
      Matcher low =
          hex.group(2) != null && Character.isHighSurrogate((char) c) ? take(LOW_SURROGATE) : null;
      return low == null
          ? c
          : Character.toCodePoint((char) c, (char) Integer.parseInt(low.group(1), 16));
    }
    Matcher control = take(CONTROL);
    if (control != null) {
      return control.group(1).charAt(0) % 32;
    }
    if (take(NUL) != null) {
      return 0;
    }
    int c = next();
    int named = "tnvfr".indexOf(c);
    if (named >= 0) {
      return '\t' + named;
    }
    if (c < 128 && Character.isLetterOrDigit(c)) {
      throw error("\\" + Character.toString(c) + " has no meaning in it");
    }
    return c;
  }
}
