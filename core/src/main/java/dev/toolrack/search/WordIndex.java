package dev.toolrack.search;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Scores numbered tools by the words of a query. Not thread-safe. */
final class WordIndex {
  // What each kind of match counts, where the word as it was written counts 1.
  private static final float AS_API_VERB = 0.7f;
  private static final float AS_PREFIX = 0.6f;
  private static final float AS_PAIR = 0.2f;
  private static final float AS_OBJECT = 0.4f;
  private static final float IMPLIED = 0.5f;
  private static final float SAME_VERB = 0.7f;
  private static final float AS_ABBREVIATION = 0.5f;
  private static final int SHORTEST_PREFIX = 4;
  private static final int MAX_QUERY_WORDS = 64;
  private static final int MAX_COMPLETIONS = 16;
  private static final Pattern ACRONYM = Pattern.compile("\\b([A-Z]{2})s?\\b");

  private final Map<String, Postings> terms = new HashMap<>();
  private final NavigableSet<String> words = new TreeSet<>();

  /**
   * For two initials, the pair of words that most tools have. Few queries need it, so it waits for
   * one.
   */
  private final Map<String, String> acronyms = new HashMap<>();

  private int size;

  /** Counts one more tool, whose terms are about to be added. */
  void countTool() {
    size++;
    acronyms.clear();
  }

  Postings postingsOf(String term) {
    return terms.computeIfAbsent(
        term,
        first -> {
          // Only a word can be short for another. 2030 is not short for 20301.
          if (Character.isLetter(term.charAt(0))) {
            words.add(term);
          }
          return new Postings();
        });
  }

  void remove(BitSet tools) {
    size -= tools.cardinality();
    terms.values().removeIf(postings -> postings.remove(tools));
    words.retainAll(terms.keySet());
    acronyms.clear();
  }

  private @Nullable String phraseFor(String initials) {
    if (acronyms.isEmpty()) {
      BinaryOperator<String> commoner =
          BinaryOperator.maxBy(
              Comparator.comparingInt(this::holders).thenComparing(Comparator.naturalOrder()));
      terms.forEach(
          (term, postings) -> {
            // Chance gives most initials some pair, but not one that a fiftieth of all tools have.
            if (term.charAt(0) == ' ' && postings.size() > size / 50) {
              acronyms.merge(
                  "" + term.charAt(1) + term.charAt(term.lastIndexOf(' ') + 1), term, commoner);
            }
          });
    }
    return acronyms.get(initials);
  }

  private int holders(String term) {
    Postings postings = terms.get(term);
    return postings == null ? 0 : postings.size();
  }

  /**
   * Returns a score for each number below {@code count}. All are zero if no tool has the query's
   * subject.
   */
  float[] score(String query, int count) {
    List<String> stems = stemsOf(query);
    float[] scores = new float[count];
    float[] best = new float[count];
    boolean subjectFound = stems.stream().allMatch(Vocabulary::isVerb);
    for (String stem : new LinkedHashSet<>(stems)) {
      Map<String, Float> readings = readingsOf(stem);
      subjectFound |= !readings.isEmpty() && !Vocabulary.isVerb(stem);
      // A word counts once, by whichever of its readings says most of the tool.
      readings.forEach(
          (term, share) -> requireNonNull(terms.get(term)).raise(best, share * rarity(term, stem)));
      for (int i = 0; i < count && !readings.isEmpty(); i++) {
        scores[i] += best[i];
        best[i] = 0;
      }
    }
    for (int i = 1; i < stems.size(); i++) {
      String pair = ToolTerms.pair(stems.get(i - 1), stems.get(i));
      favour(pair, AS_PAIR * rarity(pair, pair), scores);
    }
    if (!subjectFound) {
      return best;
    }
    addGrammar(Tokens.of(query), scores);
    return scores;
  }

  /**
   * Among the tools that have the query's words, favours those that do the same to the same thing.
   */
  private void addGrammar(List<String> query, float[] scores) {
    Vocabulary.objectOf(query)
        .map(Stemmer::stem)
        .ifPresent(stem -> favour(ToolTerms.object(stem), AS_OBJECT * rarity(stem, stem), scores));
    String verb = query.isEmpty() ? "" : Stemmer.stem(query.get(0));
    Stream.concat(Stream.of(verb), Vocabulary.apiVerbsFor(verb).stream())
        .forEach(same -> favour(ToolTerms.verb(same), SAME_VERB, scores));
    if (Vocabulary.startsWithNounAsVerb(query)) {
      String create = Stemmer.stem("create");
      favour(create, IMPLIED * rarity(create, create), scores);
    }
    if (Vocabulary.speaksOfTheCaller(query)) {
      String caller = ToolTerms.pair(Stemmer.stem("authenticated"), "user");
      favour(caller, IMPLIED * rarity(caller, caller), scores);
    }
  }

  private void favour(String term, float factor, float[] scores) {
    Postings postings = terms.get(term);
    if (postings != null) {
      postings.favour(scores, factor);
    }
  }

  private List<String> stemsOf(String query) {
    List<String> stems = new ArrayList<>();
    Set<String> initials =
        ACRONYM
            .matcher(query)
            .results()
            .map(found -> found.group(1).toLowerCase(Locale.ROOT))
            .collect(Collectors.toSet());
    for (String word : Tokens.of(query)) {
      if (Vocabulary.saysNothing(word) || stems.size() >= MAX_QUERY_WORDS) {
        continue;
      }
      String letters = word.length() == 3 && word.endsWith("s") ? word.substring(0, 2) : word;
      String phrase = initials.contains(letters) ? phraseFor(letters) : null;

      if (phrase != null && holders(phrase) > holders(letters) && !word.equals("id")) {
        stems.addAll(List.of(phrase.strip().split(" ", -1)));
      } else {
        stems.add(Stemmer.stem(word));
      }
    }
    return stems;
  }

  /** Returns the terms that may be meant by a stem, and how far each counts. */
  private Map<String, Float> readingsOf(String stem) {
    Map<String, Float> readings = new HashMap<>();
    if (stem.length() >= SHORTEST_PREFIX
        && Character.isLetter(stem.charAt(0))
        && !Vocabulary.isVerb(stem)) {
      // "Repo" finds "repository", and the other way round.
      words.subSet(stem, stem + Character.MAX_VALUE).stream()
          .limit(MAX_COMPLETIONS)
          .forEach(longer -> readings.put(longer, AS_PREFIX));
      for (int length = SHORTEST_PREFIX; length < stem.length(); length++) {
        readings.put(stem.substring(0, length), AS_ABBREVIATION);
      }
    }
    Vocabulary.apiVerbsFor(stem).forEach(verb -> readings.put(verb, AS_API_VERB));
    readings.put(stem, 1f);
    readings.keySet().retainAll(terms.keySet());
    return readings;
  }

  /** Returns about what a tool scores that has every word of the query. */
  float fullScore(String query) {
    return (float) stemsOf(query).stream().distinct().mapToDouble(stem -> rarity(stem, stem)).sum();
  }

  /** A reading is never taken as rarer than the word that was written. */
  private float rarity(String term, String written) {
    int holders = Math.max(holders(term), holders(written));
    return (float) Math.log(1 + (size - holders + 0.5) / (holders + 0.5));
  }
}
