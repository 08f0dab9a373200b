package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The drafts that a schema may be written in. */
enum SchemaDraft {
  DRAFT_2020_12,
  DRAFT_7;

  private static final Pattern ID =
      Pattern.compile("https?://json-schema\\.org/(draft/2020-12|draft-07)/schema#?");

  /** Returns the dialect that a schema's {@code $schema} names, or else the one around it. */
  static SchemaDraft of(JsonNode schema, SchemaDraft around, SchemaPlace place) {
    JsonNode id = schema.get("$schema");
    if (id == null) {
      return around;
    }
    Matcher known = ID.matcher(id.asText());
    if (!known.matches()) {
      throw place.refuse(
          "$schema", "names neither draft 2020-12 nor draft 7. Remove it to use draft 2020-12.");
    }
    return known.group(1).equals("draft-07") ? DRAFT_7 : DRAFT_2020_12;
  }
}
