package dev.toolrack.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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

  private final WordIndex index;

  /** By a word as it was written. One that says nothing has no stem. */
  private final Map<String, Optional<Stem>> stems = new HashMap<>();

  /** A stem with its terms, so that no term's text is made and looked up twice. */
  private static final class Stem {
    final String text;
    final Postings postings;
    final Map<Stem, Postings> pairs = new HashMap<>(); // It takes no table until it is used.

    Stem(String text, Postings postings) {
      this.text = text;
      this.postings = postings;
    }
  }

  ToolTerms(WordIndex index) {
    this.index = index;
  }

  void add(int number, ToolDescriptor tool) {
    index.countTool();
    String summary = Text.firstSentence(tool.description());
    add(number, Field.NAME, tool.name());
    add(number, Field.TAGS, String.join(" ", tool.tags()));
    List<String> command = add(number, Field.SUMMARY, summary);
    add(number, Field.DETAILS, tool.description().strip().substring(summary.length()));
    add(number, Field.PARAMETERS, parameterText(tool.inputSchema().toTree()));
    command.stream()
        .findFirst()
        .flatMap(this::stemOf)
        .filter(stem -> Vocabulary.isVerb(stem.text))
        .ifPresent(stem -> index.postingsOf(verb(stem.text)).add(number, Postings.SATURATION));
    Vocabulary.objectOf(command)
        .flatMap(this::stemOf)
        .ifPresent(stem -> index.postingsOf(object(stem.text)).add(number, Postings.SATURATION));
  }

  private Optional<Stem> stemOf(String word) {
    Optional<Stem> known = stems.get(word);
    if (known == null) {
      known =
          Optional.of(word)
              .filter(own -> !Vocabulary.saysNothing(own))
              .map(Stemmer::stem)
              .map(text -> new Stem(text, index.postingsOf(text)));
      stems.put(word, known);
    }
    return known;
  }

  private static String parameterText(JsonNode schema) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<String, JsonNode> parameter : schema.path("properties").properties()) {
      text.append(parameter.getKey()).append(' ');
      parameter.getValue().path("enum").forEach(choice -> text.append(choice.asText()).append(' '));
      text.append(Text.firstSentence(parameter.getValue().path("description").asText()))
          .append(' ');
    }
    return text.toString();
  }

  /** Returns the text's words. */
  private List<String> add(int number, Field field, String text) {
    List<String> words = Tokens.of(text.substring(0, Math.min(text.length(), MAX_CHARS)));
    List<Stem> found = new ArrayList<>(words.size());
    for (String word : words) {
      Optional<Stem> stem = stemOf(word);
      if (stem.isPresent()) {
        found.add(stem.get());
      }
    }
    float weight =
        field.weight
            / (1 - field.lengthMatters + field.lengthMatters * found.size() / field.usualLength);
    for (int i = 0; i < found.size(); i++) {
      found.get(i).postings.add(number, weight);
      if (i > 0 && (field == Field.NAME || field == Field.SUMMARY)) {
        Stem first = found.get(i - 1);
        first
            .pairs
            .computeIfAbsent(
                found.get(i), second -> index.postingsOf(pair(first.text, second.text)))
            .add(number, weight);
      }
    }
    return words;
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
