package dev.toolrack.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds a batch of tools to an index, with how much each term says of each, by BM25F. A field's
 * length is compared with a usual length and not with the catalog's mean, so a tool's weights stay
 * right when other tools change.
 */
final class ToolTerms {
  private enum Field {
    NAME(3, 3, 0.5f),
    TAGS(2, 2, 0.5f),
    SUMMARY(1.3f, 8, 0.6f),
    DETAILS(0.6f, 20, 0.6f),
    PARAMETERS(0.4f, 20, 0.5f);

    final float weight;
    final int usualLength;
    final float lengthMatters;

    Field(float weight, int usualLength, float lengthMatters) {
      this.weight = weight;
      this.usualLength = usualLength;
      this.lengthMatters = lengthMatters;
    }
  }

  /** The rest of a long description or schema adds more noise than meaning. */
  private static final int MAX_CHARS = 2000;

  private static final int MAX_PARAMETER_WORDS = 200;

  private final WordIndex index;

  /** By a word as it was written. One that says nothing has no stem. */
  private final Map<String, Optional<Stem>> stems = new HashMap<>();

  /**
   * By a parameter's name, choice or description. The tools of one API have the same ones over and
   * over.
   */
  private final Map<String, List<Stem>> phrases = new HashMap<>();

  /** A stem with its terms, so that no term's text is made and looked up twice. */
  private final class Stem {
    final String text;
    final Postings postings;

    /** A number is found by itself, and makes no phrase. */
    final boolean isWord;

    private final Map<Stem, Postings> pairs =
        new HashMap<>(); // It takes no table until it is used.
    private @Nullable Postings asObject;

    Stem(String text) {
      this.text = text;
      this.isWord = !Character.isDigit(text.charAt(0));
      this.postings = index.postingsOf(text);
    }

    Postings before(Stem next) {
      Postings both = pairs.get(next);
      if (both == null) {
        both = index.postingsOf(pair(text, next.text));
        pairs.put(next, both);
      }
      return both;
    }

    Postings asObject() {
      if (asObject == null) {
        asObject = index.postingsOf(object(text));
      }
      return asObject;
    }

    @Nullable Postings asVerb() {
      return Vocabulary.isVerb(text) ? index.postingsOf(verb(text)) : null;
    }
  }

  ToolTerms(WordIndex index) {
    this.index = index;
  }

  void add(int number, ToolDescriptor tool, JsonNode schema) {
    index.countTool();
    String summary = Text.firstSentence(tool.description());
    List<String> command = wordsOf(summary);
    add(number, Field.NAME, stemsOf(wordsOf(tool.name())));
    add(number, Field.TAGS, stemsOf(wordsOf(String.join(" ", tool.tags()))));
    add(number, Field.SUMMARY, stemsOf(command));
    add(
        number,
        Field.DETAILS,
        stemsOf(wordsOf(tool.description().strip().substring(summary.length()))));
    add(number, Field.PARAMETERS, stemsOfParameters(schema));
    if (!command.isEmpty()) {
      stemOf(command.get(0))
          .map(Stem::asVerb)
          .ifPresent(postings -> postings.add(number, Postings.SATURATION));
    }
    Vocabulary.objectOf(command)
        .flatMap(this::stemOf)
        .ifPresent(stem -> stem.asObject().add(number, Postings.SATURATION));
  }

  private Optional<Stem> stemOf(String word) {
    Optional<Stem> known = stems.get(word);
    if (known == null) {
      known =
          Optional.of(word)
              .filter(own -> !Vocabulary.saysNothing(own))
              .map(Stemmer::stem)
              .map(Stem::new);
      stems.put(word, known);
    }
    return known;
  }

  private List<Stem> stemsOfParameters(JsonNode schema) {
    List<Stem> all = new ArrayList<>();
    for (Map.Entry<String, JsonNode> parameter : schema.path("properties").properties()) {
      all.addAll(stemsOfPhrase(parameter.getKey()));
      parameter
          .getValue()
          .path("enum")
          .forEach(choice -> all.addAll(stemsOfPhrase(choice.asText())));
      all.addAll(stemsOfPhrase(parameter.getValue().path("description").asText()));
    }
    return all.subList(0, Math.min(all.size(), MAX_PARAMETER_WORDS));
  }

  private List<Stem> stemsOfPhrase(String text) {
    List<Stem> known = phrases.get(text);
    if (known == null) {
      known = stemsOf(wordsOf(Text.firstSentence(text)));
      phrases.put(text, known);
    }
    return known;
  }

  private static List<String> wordsOf(String text) {
    return text.isEmpty()
        ? List.of()
        : Tokens.of(text.substring(0, Math.min(text.length(), MAX_CHARS)));
  }

  private List<Stem> stemsOf(List<String> words) {
    List<Stem> found = new ArrayList<>(words.size());
    for (String word : words) {
      Optional<Stem> stem = stemOf(word);
      if (stem.isPresent()) {
        found.add(stem.get());
      }
    }
    return found;
  }

  private static void add(int number, Field field, List<Stem> found) {
    float weight =
        field.weight
            / (1 - field.lengthMatters + field.lengthMatters * found.size() / field.usualLength);
    for (int i = 0; i < found.size(); i++) {
      found.get(i).postings.add(number, weight);
      if (i > 0
          && (field == Field.NAME || field == Field.SUMMARY)
          && found.get(i - 1).isWord
          && found.get(i).isWord) {
        found.get(i - 1).before(found.get(i)).add(number, weight);
      }
    }
  }

  /** Two words in a row are a term of their own. The space sorts it apart from every word. */
  static String pair(String first, String second) {
    return " " + first + " " + second;
  }

  /** The thing that a tool acts on is a term of its own too. */
  static String object(String stem) {
    return "^" + stem;
  }

  /** So is the verb that its summary starts with. */
  static String verb(String stem) {
    return "^^" + stem;
  }
}
