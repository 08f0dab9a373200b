package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.util.Collection;

/** Tells the model, in a description, the rules that its API will not take as keywords. */
public final class DescriptionHints {
  /** A model gains little from a longer rule, and the call is checked against it anyway. */
  private static final int MAX_RULE = 2_000;

  private DescriptionHints() {}

  public static void moveToDescription(ObjectNode schema, Collection<String> keywords) {
    ObjectNode rules = Subschemas.object();
    for (String keyword : keywords) {
      JsonNode rule = schema.remove(keyword);
      if (rule != null && Json.write(rule).length() <= MAX_RULE) {
        rules.set(keyword, rule);
      }
    }
    if (!rules.isEmpty()) {
      add(schema, "Schema also says: " + Json.write(rules));
    }
  }

  public static void add(ObjectNode schema, String sentence) {
    String text = schema.path("description").asText("");
    if (!sentence.isEmpty()) {
      schema.put("description", text.isEmpty() ? sentence : text + "\n" + sentence);
    }
  }
}
