package dev.toolrack.search;

import dev.toolrack.Embeddings;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.text.Text;
import dev.toolrack.text.Warnings;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Scores tools by an embedding model, and fuses that with their scores by words. Thread-safe. */
final class Meanings {
  private static final int BATCH = 64;
  private static final int MAX_CHARS = 1000;
  private static final int MAX_SENTENCES = 6;
  private static final Pattern SENTENCE_END = Pattern.compile("(?<=[.!?])\\s+(?=\\p{Lu})");

  /**
   * What a point of the score by words adds to a cosine. Fusing ranks would lose how sure each is.
   */
  private static final float WORDS = 0.05f;

  /**
   * A model finds this share of the tools that is about the query's subject. It is poor at telling
   * "list issues" from "create an issue", so among those its differences count for little.
   */
  private static final float NEAREST = 0.02f;

  private static final float AMONG_NEAREST = 0.1f;

  private static final float LEAST_SAY = 0.1f;

  /** Below this cosine a tool that shares no word with the query does not fit it. */
  private static final float RELATED = 0.2f;

  private final Embeddings model;

  /** By text, so that views share a vector, and a re-import keeps it. */
  private final Map<String, float[]> vectors = new ConcurrentHashMap<>();

  Meanings(Embeddings model) {
    this.model = model;
  }

  static String textOf(ToolDescriptor tool) {
    String text = String.join(" ", Tokens.of(tool.name())) + ": " + tool.description();
    return Text.cut(text, MAX_CHARS);
  }

  /**
   * Returns the fused scores, or those given if the model fails.
   *
   * @param full what a tool would score by words if it had the whole query
   */
  float[] fuse(String query, List<String> texts, float[] byWords, float full) {
    try {
      embedMissing(texts);
      List<float[]> wanted = embed(readingsOf(Text.cut(query, MAX_CHARS)));
      float[] cosines = new float[byWords.length];
      for (int i = 0; i < cosines.length; i++) {
        float[] vector = vectors.get(texts.get(i));
        for (int reading = 0; vector != null && reading < wanted.size(); reading++) {
          cosines[i] = Math.max(cosines[i], dot(wanted.get(reading), vector));
        }
      }
      float near = leastOfTheNearest(cosines);
      float say = unexplained(byWords, full);
      float[] fused = new float[cosines.length];
      for (int i = 0; i < fused.length; i++) {
        float meaning = Math.min(cosines[i], near) + AMONG_NEAREST * Math.max(0, cosines[i] - near);
        fused[i] = byWords[i] > 0 || cosines[i] >= RELATED ? say * meaning + WORDS * byWords[i] : 0;
      }
      return fused;
    } catch (RuntimeException e) {
      Warnings.log("The embedding model failed, so this search goes by words alone", e);
      return byWords;
    }
  }

  /**
   * Each sentence of a request may ask for another tool, which the meaning of the whole would blur.
   */
  private static List<String> readingsOf(String query) {
    return Stream.concat(Stream.of(query), SENTENCE_END.splitAsStream(query).limit(MAX_SENTENCES))
        .distinct()
        .toList();
  }

  private static float leastOfTheNearest(float[] cosines) {
    float[] sorted = cosines.clone();
    Arrays.sort(sorted);
    return sorted.length == 0 ? 0 : sorted[sorted.length - 1 - (int) (sorted.length * NEAREST)];
  }

  /** The more of the query that one tool has word for word, the less is left for meaning to say. */
  private static float unexplained(float[] byWords, float full) {
    float top = 0;
    for (float score : byWords) {
      top = Math.max(top, score);
    }
    return top == 0 ? 1 : Math.max(LEAST_SAY, 1 - top / full);
  }

  void forget(String text) {
    vectors.remove(text);
  }

  private void embedMissing(List<String> texts) {
    List<String> missing =
        texts.stream()
            .filter(text -> !text.isEmpty() && !vectors.containsKey(text))
            .distinct()
            .toList();
    for (int from = 0; from < missing.size(); from += BATCH) {
      List<String> batch = missing.subList(from, Math.min(from + BATCH, missing.size()));
      List<float[]> found = embed(batch);
      for (int i = 0; i < batch.size(); i++) {
        vectors.put(batch.get(i), found.get(i));
      }
    }
  }

  /** Returns vectors of length one. */
  private List<float[]> embed(List<String> texts) {
    List<float[]> found = model.embed(texts).stream().map(float[]::clone).toList();
    if (found.size() != texts.size()) {
      throw new IllegalStateException(
          found.size() + " vectors came for " + texts.size() + " texts");
    }
    for (float[] vector : found) {
      float length = (float) Math.sqrt(dot(vector, vector));
      for (int i = 0; i < vector.length && length > 0; i++) {
        vector[i] /= length;
      }
    }
    return found;
  }

  private static float dot(float[] a, float[] b) {
    if (a.length != b.length) {
      throw new IllegalStateException("the vectors differ in length");
    }
    float sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }
}
