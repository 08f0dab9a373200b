package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A parameter, a field of the body or the whole body, before it has its name.
 *
 * @param encoding its entry in the template's {@code encoding}; empty if it needs none
 * @param preset what is sent if the model gives nothing
 */
record Argument(
    Place place,
    String wireName,
    SchemaUse schema,
    boolean required,
    Map<String, Object> encoding,
    @Nullable JsonNode preset) {

  Argument(
      Place place,
      String wireName,
      SchemaUse schema,
      boolean required,
      Map<String, Object> encoding) {
    this(place, wireName, schema, required, encoding, null);
  }

  Argument defaultingTo(JsonNode value) {
    return new Argument(place, wireName, schema, false, encoding, value);
  }

  /** In the order in which they keep their names. */
  enum Place {
    PATH,
    QUERY,
    QUERYSTRING,
    HEADER,
    COOKIE,
    BODY;

    static @Nullable Place named(String in) {
      for (Place place : values()) {
        if (place != BODY && place.name().equalsIgnoreCase(in)) {
          return place;
        }
      }
      return null;
    }

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    boolean takesCredentials() {
      return this == QUERY || this == HEADER || this == COOKIE;
    }

    /** Returns what is the same for two mentions of one parameter. */
    String key(String name) {
      return this + " " + (this == HEADER ? name.toLowerCase(Locale.ROOT) : name);
    }
  }
}
