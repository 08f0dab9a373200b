package dev.toolrack.redaction;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Tells a long random value, such as an API key, from one that could be guessed or could turn up by
 * chance: a word, a number, an address or a plain URL.
 *
 * <p>It adds up the characters that are no part of a word or a short number. Eight of them, about
 * 40 bits, make a value random.
 */
public final class Randomness {
  private static final int MIN_LENGTH = 12;
  private static final int MIN_DISTINCT_CHARACTERS = 5;

  // The scores of one character.
  private static final int ABBREVIATED = 1;
  private static final int NOISE = 2;
  private static final int SYMBOL = 3;

  private static final int ENOUGH = 8 * NOISE;

  /** Host names and mailboxes are full of abbreviations, so one piece must have this by itself. */
  private static final int ENOUGH_IN_A_NAME = 14 * NOISE;

  /** A number with fewer digits may be an id, a card, a telephone or a time. */
  private static final int MIN_RANDOM_DIGITS = 24;

  /** The digits that may follow a word, as a date does. */
  private static final int ORDINARY_DIGITS = 8;

  /** The words and numbers that a name in camel case may have. Random text breaks into more. */
  private static final int ORDINARY_PIECES = 4;

  private static final String SEPARATORS = " -_./:@,'";
  private static final Pattern NUMBER = Pattern.compile("[\\d\\s+.,:/()TZ-]++");
  private static final Pattern MACHINE_ADDRESS =
      Pattern.compile(
          "(?i)\\[?[0-9a-f]{0,4}(:[0-9a-f]{0,4}){2,7}]?([:/]\\d{1,5})?|[0-9a-f]{2}(-[0-9a-f]{2}){5}");

  private static final String DOMAIN = "[\\w-]++(?:\\.[\\w-]++){1,20}";

  /** A URL, a mailbox or a host name. Only the user and the rest are likely to hold a key. */
  private static final Pattern ADDRESS =
      Pattern.compile(
          "(?i)(?:[a-z][a-z0-9+.:-]{0,40}://(?:(?<user>[^/@\\s]*+)@)?(?<host>[^/?#\\s]*+)"
              + "|(?<name>(?:[\\w.+'-]++@)?"
              + DOMAIN
              + "(?<=\\.[a-z]{2,12}))(?::\\d{1,5})?)(?<rest>[/?#]\\S*+)?");

  private static final Pattern UNSPEAKABLE = Pattern.compile("[^aeiouy]{5}|[aeiou]{4}");
  private static final Pattern TOKEN = Pattern.compile("[\\p{L}\\p{M}\\p{N}]++");
  private static final Pattern PIECE =
      Pattern.compile("\\d++|[A-Z]?[^A-Z\\d]++|[A-Z]+(?![^A-Z\\d])");

  /** For each letter from a to z, those that follow it in at least a hundred English words. */
  private static final List<String> FOLLOWERS =
      List.of(
          ("bcdefghiklmnprstuvwxyz abeilorsuy acehiklorstuy adegilmorsuy abcdefghiklmnopqrstuvwxy"
                  + " aefilorstuy aeghilnorsuy aeilmorstuy abcdefgklmnoprstuvxz aeou aeilnsy"
                  + " acdefiklmopstuvy abeimnopsuy abcdefghiklmnoprstuvy abcdefgiklmnoprstuvwxy"
                  + " aehiloprstuy u abcdefghiklmnoprstuvwy acefhiklmnopqstuwy abcefhilmnorstuwy"
                  + " abcdefgilmnoprst aeio aehilnors ceipt aceilmnoprs aeiz")
              .split(" "));

  private Randomness() {}

  /** Returns whether nobody could guess the value, and no ordinary text would hold it. */
  public static boolean isRandom(String secret) {
    String value = secret.strip();
    if (value.length() < MIN_LENGTH
        || value.chars().distinct().count() < MIN_DISTINCT_CHARACTERS
        || MACHINE_ADDRESS.matcher(value).matches()) {
      return false;
    }
    if (NUMBER.matcher(value).matches()) {
      return value.chars().filter(Character::isDigit).count() >= MIN_RANDOM_DIGITS;
    }
    Matcher address = ADDRESS.matcher(value);
    if (!address.matches()) {
      return scores(value).sum() + SYMBOL * value.codePoints().filter(Randomness::isSymbol).count()
          >= ENOUGH;
    }
    return scores(address.group("user")).sum() + scores(address.group("rest")).sum() >= ENOUGH
        || IntStream.concat(scores(address.group("host")), scores(address.group("name")))
            .anyMatch(score -> score >= ENOUGH_IN_A_NAME);
  }

  private static boolean isSymbol(int c) {
    return c < 0x80 && !Character.isLetterOrDigit(c) && SEPARATORS.indexOf(c) < 0;
  }

  /** Returns the score of each run of letters and digits. */
  private static IntStream scores(@Nullable String text) {
    return text == null
        ? IntStream.empty()
        : TOKEN.matcher(text).results().mapToInt(token -> score(token.group()));
  }

  private static int score(String token) {
    if (token.length() <= 3) {
      return token.length() == 3 && isWord(token) ? 0 : ABBREVIATED * token.length();
    }
    List<String> pieces = PIECE.matcher(token).results().map(MatchResult::group).toList();
    Map<Boolean, List<String>> isNumber =
        pieces.stream()
            .collect(Collectors.partitioningBy(piece -> Character.isDigit(piece.charAt(0))));
    List<String> numbers = requireNonNull(isNumber.get(true));
    List<String> letters = requireNonNull(isNumber.get(false));
    if (numbers.size() > 1 && !letters.stream().allMatch(Randomness::isWord)) {
      return NOISE * token.length();
    }
    int score = NOISE * Math.max(0, pieces.size() - ORDINARY_PIECES);
    int freeDigits = 0;
    for (String piece : letters) {
      if (!isWord(piece)) {
        score += NOISE * piece.length();
      } else if (piece.length() <= 3) {
        score += ABBREVIATED * piece.length();
      } else if (numbers.size() == 1 && token.endsWith(numbers.get(0))) {
        freeDigits = ORDINARY_DIGITS;
      }
    }
    int digits = numbers.stream().mapToInt(String::length).sum();
    return score + NOISE * Math.max(0, digits - (letters.isEmpty() ? ORDINARY_DIGITS : freeDigits));
  }

  /** Generated keys are ASCII, so letters beyond it are a word. A compound may have a rare pair. */
  private static boolean isWord(String letters) {
    String word = letters.toLowerCase(Locale.ROOT);
    if (word.chars().anyMatch(c -> c >= 0x80)) {
      return true;
    }
    int rare = 0;
    for (int i = 1; i < word.length(); i++) {
      char first = word.charAt(i - 1);
      rare += first < 'a' || FOLLOWERS.get(first - 'a').indexOf(word.charAt(i)) < 0 ? 1 : 0;
    }
    return word.length() > 1
        && word.chars().anyMatch(c -> "aeiouy".indexOf(c) >= 0)
        && rare <= (word.length() - 1) / 7
        && (rare == 0 || !UNSPEAKABLE.matcher(word).find());
  }
}
