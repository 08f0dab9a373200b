package dev.toolrack.js;

import dev.toolrack.sandbox.ScriptException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Carries integers beyond 2^53 through {@code JSON.parse} and {@code JSON.stringify}, which would
 * round or refuse them, as marked strings that the driver swaps for {@code BigInt}s.
 */
final class LargeIntegers {
  /** Begins a string that stands for an integer. Random, so that no real data begins with it. */
  static final String MARK = UUID.randomUUID() + ":";

  private static final BigDecimal MAX_SAFE = BigDecimal.valueOf((1L << 53) - 1);
  private static final Pattern MARKED = Pattern.compile('"' + MARK + "(-?\\d+)\"");
  private static final int SAFE_DIGITS = 15;
  // Possessive, or a long string would overflow the stack.
  private static final Pattern STRING_OR_NUMBER =
      Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|(?<number>-?[\\d.]++(?<power>[eE][+-]?\\d++)?)");

  private LargeIntegers() {}

  /** Marks each integer in a JSON text that a {@code Number} cannot be trusted to hold. */
  static String mark(String json) throws ScriptException {
    if (!mayHaveLarge(json)) {
      return json;
    }
    StringBuilder marked = new StringBuilder();
    Matcher token = STRING_OR_NUMBER.matcher(json);
    while (token.find()) {
      if (token.start("number") >= 0) {
        BigDecimal number = new BigDecimal(token.group());
        if (needsBigInt(number, token.start("power") >= 0)) {
          token.appendReplacement(marked, '"' + MARK + number.toBigInteger() + '"');
        }
      }
    }
    return token.appendTail(marked).toString();
  }

  /**
   * Looks outside strings for an exponent, or for more digits than a {@code Number} always holds.
   */
  private static boolean mayHaveLarge(String json) {
    int digits = 0;
    for (int at = 0; at < json.length(); at++) {
      char c = json.charAt(at);
      if (c == '"') {
        at = closingQuote(json, at);
      } else if (digits > 0 && (c == 'e' || c == 'E')) {
        return true;
      }
      digits = c >= '0' && c <= '9' ? digits + 1 : 0;
      if (digits > SAFE_DIGITS) {
        return true;
      }
    }
    return false;
  }

  private static int closingQuote(String json, int opening) {
    for (int quote = json.indexOf('"', opening + 1);
        quote >= 0;
        quote = json.indexOf('"', quote + 1)) {
      int before = quote - 1;
      while (json.charAt(before) == '\\') {
        before--;
      }
      if ((quote - before) % 2 == 1) {
        return quote;
      }
    }
    return json.length();
  }

  /** Turns each marked string in a JSON text back into a number. */
  static String unmark(String json) {
    return json.contains(MARK) ? MARKED.matcher(json).replaceAll("$1") : json;
  }

  private static boolean needsBigInt(BigDecimal number, boolean hasExponent)
      throws ScriptException {
    if (number.abs().compareTo(MAX_SAFE) <= 0) {
      return false;
    }
    BigDecimal digits = number.stripTrailingZeros();
    boolean integer = digits.scale() <= 0;
    if (integer && !hasExponent) {
      return true;
    }
    double nearest = number.doubleValue();
    if (Double.isInfinite(nearest)) {
      throw new ScriptException("A number in the arguments is too large for JavaScript: " + number);
    }
    // With an exponent it is a quantity such as 6.02e23, unless a Number would lose its digits.
    return integer
        && new BigDecimal(nearest).round(new MathContext(digits.precision())).compareTo(digits)
            != 0;
  }
}
