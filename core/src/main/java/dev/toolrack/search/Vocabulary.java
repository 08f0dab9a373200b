package dev.toolrack.search;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the search knows of English: words that say nothing, and everyday words for an API's verbs.
 */
final class Vocabulary {
  /**
   * Not {@code Set.of}, which is slow to say no when the hashes are as close as short words' are.
   */
  private static final Set<String> EMPTY_WORDS =
      Collections.unmodifiableSet(
          new HashSet<>(
              List.of(
                  ("a about after all also am an and any are as at be been being but by can could d did do"
                          + " does for from had has have he her here him his how i if in into is it its just"
                          + " like ll m many me might more much my need needs no not of on or our please re s"
                          + " she should so some someone something such t than that the their them then there"
                          + " these they this those to up us ve very want was we were what when where which"
                          + " while who whom why will with would you your")
                      .split(" ", -1))));

  private static final Set<String> AFTER_A_VERB = Set.of("a", "an", "the", "this", "on", "to");

  /** An API's verb, and then what people say for it. */
  private static final List<String> VERBS =
      List.of(
          "create add make new open post start submit write register",
          "add put attach assign append insert invite give apply",
          "update change edit modify rename close reopen set mark move fix correct adjust",
          "delete remove drop erase destroy clear discard purge",
          "remove delete detach unassign revoke",
          "get read show fetch view retrieve see look check display tell download obtain",
          "list show browse enumerate find see history",
          "search find look lookup query locate",
          "cancel stop abort",
          "send email mail notify");

  private static final Map<String, List<String>> API_VERBS = apiVerbs();

  private Vocabulary() {}

  private static Map<String, List<String>> apiVerbs() {
    Map<String, List<String>> verbs = new HashMap<>();
    for (String line : VERBS) {
      List<String> stems = Stream.of(line.split(" ", -1)).map(Stemmer::stem).toList();
      verbs.putIfAbsent(stems.get(0), new ArrayList<>());
      stems.stream()
          .skip(1)
          .forEach(
              word -> verbs.computeIfAbsent(word, first -> new ArrayList<>()).add(stems.get(0)));
    }
    verbs.replaceAll((word, meanings) -> List.copyOf(meanings));
    return Map.copyOf(verbs);
  }

  static boolean saysNothing(String word) {
    return EMPTY_WORDS.contains(word);
  }

  /** Whether a stem only says what to do, and not what with. */
  static boolean isVerb(String stem) {
    return API_VERBS.containsKey(stem);
  }

  static List<String> apiVerbsFor(String stem) {
    return API_VERBS.getOrDefault(stem, List.of());
  }

  /**
   * Returns what a command acts on: the last word of the phrase after its verb. "Create a branch"
   * makes a branch, and "Create a branch rule for a team" makes a rule.
   */
  static Optional<String> objectOf(List<String> words) {
    String last = null;
    for (int i = 1; i < words.size() && (last == null || !saysNothing(words.get(i))); i++) {
      last = saysNothing(words.get(i)) ? null : words.get(i);
    }
    return Optional.ofNullable(last);
  }

  /** Whether a command's verb is what an API calls a thing, as in "comment on an issue". */
  static boolean startsWithNounAsVerb(List<String> words) {
    return words.size() > 2
        && !saysNothing(words.get(0))
        && !isVerb(Stemmer.stem(words.get(0)))
        && AFTER_A_VERB.contains(words.get(1));
  }

  /** Whether the words speak of the caller, whom an API calls the authenticated user. */
  static boolean speaksOfTheCaller(List<String> words) {
    return words.contains("my") || words.contains("mine") || words.contains("am");
  }
}
