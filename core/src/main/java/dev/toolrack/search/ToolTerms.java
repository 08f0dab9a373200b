package dev.toolrack.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * How much each term says of one tool, by BM25F. A field's length is compared with a usual length
 * and not with the catalog's mean, so a tool's weights stay right when other tools change.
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

  private static final float SATURATION = 1.5f;

  /** The rest of a long description or schema adds more noise than meaning. */
  private static final int MAX_CHARS = 2000;

  private final UnaryOperator<String> stemmer;
  private final Map<String, Float> counts = new HashMap<>();

  private ToolTerms(UnaryOperator<String> stemmer) {
    this.stemmer = stemmer;
  }

  static Map<String, Float> of(ToolDescriptor tool, UnaryOperator<String> stemmer) {
    ToolTerms terms = new ToolTerms(stemmer);
    String summary = Text.firstSentence(tool.description());
    String details = tool.description().strip().substring(summary.length());
    terms.add(Field.NAME, tool.name());
    terms.add(Field.TAGS, String.join(" ", tool.tags()));
    terms.add(Field.SUMMARY, summary);
    terms.add(Field.DETAILS, details);
    terms.add(Field.PARAMETERS, parameterText(Json.parse(tool.inputSchema().toJson())));
    List<String> command = Tokens.of(summary);
    command.stream()
        .limit(1)
        .map(stemmer)
        .filter(Vocabulary::isVerb)
        .forEach(stem -> terms.counts.put(verb(stem), SATURATION));
    Vocabulary.objectOf(command)
        .ifPresent(word -> terms.counts.put(object(stemmer.apply(word)), SATURATION));
    terms.counts.replaceAll((term, count) -> count / (count + SATURATION));
    return terms.counts;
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

  private void add(Field field, String text) {
    List<String> words = Tokens.of(text.substring(0, Math.min(text.length(), MAX_CHARS)));
    List<String> stems = new ArrayList<>(words.size());
    for (String word : words) {
      if (!Vocabulary.saysNothing(word)) {
        stems.add(stemmer.apply(word));
      }
    }
    float weight =
        field.weight
            / (1 - field.lengthMatters + field.lengthMatters * stems.size() / field.usualLength);
    stems.forEach(stem -> counts.merge(stem, weight, Float::sum));
    if (field == Field.NAME || field == Field.SUMMARY) {
      for (int i = 1; i < stems.size(); i++) {
        counts.merge(pair(stems.get(i - 1), stems.get(i)), weight, Float::sum);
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
