package dev.toolrack.search;

import java.util.List;
import java.util.stream.Stream;

/**
 * Takes the endings off an English word, so that its forms meet: "shipping" and "ships", "analyse"
 * and "analysis". A stem need not be a word. Snowball's jar has a package that Lucene also has, and
 * OpenNLP's is larger than all of core, so neither is used.
 */
final class Stemmer {
  private static final int SHORTEST = 4;

  /** Each ending with its replacement, the longest first. */
  private static final List<List<String>> ENDINGS =
      Stream.of(
              "ification>ify",
              "ization>",
              "isation>",
              "ational>",
              "ically>ic",
              "ation>",
              "ative>",
              "ator>",
              "ment>",
              "ness>",
              "ical>ic",
              "ysis>ys",
              "ance>",
              "ence>",
              "tion>t",
              "sion>s",
              "yze>ys",
              "ize>",
              "ise>",
              "ate>",
              "ity>",
              "ive>",
              "ial>",
              "ful>",
              "al>",
              "ly>",
              "er>",
              "or>")
          .map(rule -> List.of(rule.split(">", -1)))
          .toList();

  private Stemmer() {}

  static String stem(String word) {
    if (word.length() < 4 || !word.chars().allMatch(c -> c >= 'a' && c <= 'z')) {
      return word;
    }
    String stem = withoutTense(singular(word));
    for (List<String> rule : ENDINGS) {
      int kept = stem.length() - rule.get(0).length();
      if (stem.endsWith(rule.get(0)) && kept + rule.get(1).length() >= SHORTEST) {
        stem = stem.substring(0, kept) + rule.get(1);
        break;
      }
    }
    // Spelling does not tell "movies" from "cities" or "statuses" from "houses", so both readings
    // meet.
    stem = stem.length() > SHORTEST && stem.endsWith("e") ? chop(stem, 1) : stem;
    stem = stem.length() > SHORTEST && stem.endsWith("us") ? chop(stem, 1) : stem;
    return stem.length() > 3 && stem.endsWith("y") ? chop(stem, 1) + "i" : stem;
  }

  private static String singular(String word) {
    if (!word.endsWith("s") || word.endsWith("ss") || word.endsWith("is") || word.equals("news")) {
      return word;
    }
    if (word.endsWith("ies") && word.length() > 4) {
      return chop(word, 3) + "y";
    }
    return chop(word, word.endsWith("xes") || word.endsWith("sses") ? 2 : 1);
  }

  private static String withoutTense(String word) {
    if (word.endsWith("ied") && word.length() > 4) {
      return chop(word, 3) + "y";
    }
    int ending = word.endsWith("ing") ? 3 : word.endsWith("ed") && !word.endsWith("eed") ? 2 : 0;
    String rest = chop(word, ending);
    if (ending == 0 || rest.length() < 3 || rest.chars().noneMatch(Stemmer::isVowel)) {
      return word;
    }
    char last = rest.charAt(rest.length() - 1);
    if (last == rest.charAt(rest.length() - 2) && rest.length() > 3 && "lsz".indexOf(last) < 0) {
      return chop(rest, 1);
    }
    // "Rated" and "organizing" have lost an e, which "rate" and "organize" are matched with.
    boolean lostE =
        rest.length() == 3
            ? !isVowel(rest.charAt(0)) && isVowel(rest.charAt(1)) && "wxy".indexOf(last) < 0
            : rest.endsWith("at") || last == 'z' || rest.endsWith("is") || rest.endsWith("nc");
    return lostE ? rest + "e" : rest;
  }

  private static boolean isVowel(int c) {
    return "aeiouy".indexOf(c) >= 0;
  }

  private static String chop(String word, int count) {
    return word.substring(0, word.length() - count);
  }
}
