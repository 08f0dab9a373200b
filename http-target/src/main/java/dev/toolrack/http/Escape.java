package dev.toolrack.http;

import dev.toolrack.json.Json;
import java.net.URL;

/** How text is written into one place in a request, so that it arrives as that same text. */
enum Escape {
  VERBATIM,
  URL,
  PATH,
  FORM,
  HEADER,
  COOKIE,
  XML,
  /** The inside of a JSON string, without its quotes. */
  JSON_STRING;

  /** Returns the escaped text, or refuses the call if the place has no way to hold it. */
  String apply(String text, Placeholder source) {
    if (!isWellFormed(text)) {
      throw source.refuse("has half of a surrogate pair, which is not a character");
    }
    return switch (this) {
      case VERBATIM -> text;
      case URL, PATH -> PercentEncoding.value(text);
      case FORM -> PercentEncoding.formValue(text);
      case HEADER -> header(text, source);
      case COOKIE -> cookie(text, source);
      case XML -> xml(text, source);
      case JSON_STRING -> jsonString(text);
    };
  }

  /** Whether {@code encoding} applies here. It does not inside a document, which has its own. */
  boolean takesStyles() {
    return this == URL || this == PATH || this == FORM || this == HEADER || this == COOKIE;
  }

  static boolean isCookieText(String text) {
    return isPrintableAscii(text) && text.chars().noneMatch(c -> " \",;\\".indexOf(c) >= 0);
  }

  /** Whether UTF-8 can hold the text. Encoding turns a lone surrogate into a question mark. */
  static boolean isWellFormed(String text) {
    for (int i = 0; i < text.length(); ) {
      int codePoint = text.codePointAt(i);
      if (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE) {
        return false;
      }
      i += Character.charCount(codePoint);
    }
    return true;
  }

  /** Whether a header can hold the text. The JDK silently sends "café" as "caf?". */
  static boolean isPrintableAscii(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) < ' ' || text.charAt(i) > '~') {
        return false;
      }
    }
    return true;
  }

  static String jsonString(String text) {
    String quoted = Json.write(text);
    return quoted.substring(1, quoted.length() - 1);
  }

  private static String header(String text, Placeholder source) {
    if (!isPrintableAscii(text)) {
      throw source.refuse("must be printable ASCII, without line breaks or tabs");
    }
    return text;
  }

  private static String cookie(String text, Placeholder source) {
    // A secret is the host's own text, and is often a whole list of cookies.
    header(text, source);
    if (source.kind() != Placeholder.Kind.SECRET && !isCookieText(text)) {
      throw source.refuse("must not have a space, quote, comma, semicolon or backslash");
    }
    return text;
  }

  private static String xml(String text, Placeholder source) {
    StringBuilder escaped = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      switch (c) {
        case '&' -> escaped.append("&amp;");
        case '<' -> escaped.append("&lt;");
        case '>' -> escaped.append("&gt;");
        case '"' -> escaped.append("&quot;");
        case '\'' -> escaped.append("&apos;");
        // A parser normalises raw white space, and a bracket could help to spell "]]>".
        case '\t', '\n', '\r', ']' -> escaped.append("&#").append((int) c).append(';');
        default -> {
          if (c < ' ' || c >= 0xFFFE) {
            throw source.refuse("has a control character that XML cannot hold");
          }
          escaped.append(c);
        }
      }
    }
    return escaped.toString();
  }
}
