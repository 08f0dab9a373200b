package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * A schema where it is used, with what a reference to it adds.
 *
 * @param description replaces the shape's unless it is empty
 * @param fallback the default, which replaces the shape's
 * @param xml the {@code xml} object beside the reference, whose fields replace the shape's
 */
record SchemaUse(
    Shape shape,
    String description,
    @Nullable JsonNode fallback,
    boolean nullable,
    @Nullable JsonNode xml) {
  SchemaUse(Shape shape) {
    this(shape, "", null, false, null);
  }

  SchemaUse describedAs(String text) {
    return text.isBlank() ? this : new SchemaUse(shape, text.strip(), fallback, nullable, xml);
  }

  static String sentences(String first, String second) {
    String start = first.strip();
    if (start.isEmpty() || second.isEmpty()) {
      return start + second;
    }
    return start
        + (Character.isLetterOrDigit(start.charAt(start.length() - 1)) ? ". " : " ")
        + second;
  }
}
