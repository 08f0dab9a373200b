package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The values that {@code enum} and {@code const} allow. */
final class Choices {
  private final List<JsonNode> values;
  private final Set<String> strings = new HashSet<>();
  private final Set<String> otherKeys = new HashSet<>();
  private final int types;

  Choices(List<JsonNode> values) {
    this.values = values;
    int all = 0;
    for (JsonNode value : values) {
      all |= Types.of(value);
      if (value.isTextual()) {
        strings.add(value.textValue());
      } else {
        otherKeys.add(JsonValues.key(value, new WorkBudget()));
      }
    }
    this.types = all;
  }

  List<JsonNode> values() {
    return values;
  }

  int types() {
    return types;
  }

  boolean contains(JsonNode value, WorkBudget budget) {
    if (value.isTextual()) {
      return strings.contains(value.textValue());
    }
    return (types & Types.of(value)) != 0 && otherKeys.contains(JsonValues.key(value, budget));
  }
}
