package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;

/** Counts what strict modes limit, as one schema is written. */
final class StrictLimits {
  private static final int MAX_PROPERTIES = 5_000;
  private static final int MAX_CHOICES = 1_000;
  private static final int MAX_CHARACTERS = 120_000;
  private static final int LONG_ENUM = 250;
  private static final int MAX_CHARACTERS_OF_LONG_ENUM = 15_000;

  /** Ours: writing references out can multiply a schema's size. */
  private static final int MAX_SIZE = 512 * 1024;

  private static final int SIZE_PER_SCHEMA = 32;

  int optional;
  int unions;
  private int properties;
  private int choices;
  private long characters;
  private long size;

  void schema(JsonNode schema) {
    size += SIZE_PER_SCHEMA + schema.path("description").asText().length();
    require(size <= MAX_SIZE, "is too large once its references are written out");
  }

  void name(String name) {
    require(++properties <= MAX_PROPERTIES, "has over " + MAX_PROPERTIES + " properties");
    characters(name.length());
  }

  void choices(List<JsonNode> values) {
    choices += values.size();
    require(choices <= MAX_CHOICES, "has over " + MAX_CHOICES + " enum values");
    int length = values.stream().mapToInt(value -> value.asText().length()).sum();
    require(
        values.size() <= LONG_ENUM || length <= MAX_CHARACTERS_OF_LONG_ENUM,
        "has a long enum of over " + MAX_CHARACTERS_OF_LONG_ENUM + " characters");
    characters(length);
  }

  private void characters(int count) {
    characters += count;
    require(
        characters <= MAX_CHARACTERS,
        "has over " + MAX_CHARACTERS + " characters of names and enum values");
  }

  private static void require(boolean within, String problem) {
    if (!within) {
      throw NotStrictException.at("", problem);
    }
  }
}
