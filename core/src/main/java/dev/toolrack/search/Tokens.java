package dev.toolrack.search;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Splits names and prose, in any script, into words in lower case and without accents. */
final class Tokens {
  private static final Pattern LATIN_ACCENTS = Pattern.compile("[\\u0300-\\u036f]");
  private static final Set<Character.UnicodeScript> UNSPACED =
      Set.of(
          Character.UnicodeScript.HAN,
          Character.UnicodeScript.HIRAGANA,
          Character.UnicodeScript.KATAKANA,
          Character.UnicodeScript.HANGUL,
          Character.UnicodeScript.THAI,
          Character.UnicodeScript.LAO,
          Character.UnicodeScript.KHMER,
          Character.UnicodeScript.MYANMAR);

  private Tokens() {}

  /** Splits at punctuation and at humps, as in {@code getHTTPStatus}. */
  static List<String> of(String given) {
    String text = withoutAccents(given);
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= text.length(); ) {
      int c = at < text.length() ? text.codePointAt(at) : ' ';
      int next = at + Character.charCount(c);
      if (c >= 'a' && c <= 'z' && (at == start || text.charAt(at - 1) < 0x80)) {
        at = next; // Most of any text, and it never begins a word there.
        continue;
      }
      if (!isInWord(c)) {
        add(text.substring(start, at), words);
        start = next;
      } else if (at > start && beginsWord(text, at, c, next)) {
        add(text.substring(start, at), words);
        start = at;
      }
      at = next;
    }
    return words;
  }

  private static String withoutAccents(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7F) {
        String bare =
            LATIN_ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
        return Normalizer.normalize(bare, Normalizer.Form.NFC).replace("ß", "ss");
      }
    }
    return text;
  }

  private static boolean isInWord(int c) {
    int type = Character.getType(c);
    return Character.isLetterOrDigit(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }

  private static boolean beginsWord(String text, int at, int c, int next) {
    int before = text.codePointBefore(at);
    if (Character.isUpperCase(c) && Character.isUpperCase(before)) {
      // "URLs" is one word.
      return next < text.length()
          && Character.isLowerCase(text.charAt(next))
          && (text.charAt(next) != 's'
              || (next + 1 < text.length() && Character.isLowerCase(text.charAt(next + 1))));
    }
    return Character.isUpperCase(c) || isUnspaced(c) != isUnspaced(before);
  }

  private static boolean isUnspaced(int c) {
    return c >= 0xE00 && (c == 'ー' || UNSPACED.contains(Character.UnicodeScript.of(c)));
  }

  /** Where spaces do not mark words, each pair of characters counts as one, and each ideograph. */
  private static void add(String word, List<String> words) {
    if (word.isEmpty()) {
      return;
    }
    if (!isUnspaced(word.codePointAt(0))) {
      words.add(word.toLowerCase(Locale.ROOT));
      return;
    }
    int[] points = word.codePoints().toArray();
    for (int i = 0; i < points.length; i++) {
      if (points.length == 1 || Character.isIdeographic(points[i])) {
        words.add(Character.toString(points[i]));
      }
      if (i > 0) {
        words.add(new String(points, i - 1, 2));
      }
    }
  }
}
