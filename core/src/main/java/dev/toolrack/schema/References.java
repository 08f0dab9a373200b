package dev.toolrack.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.text.Text;
import java.net.URI;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds what a {@code $ref} means within one document, and refuses any that leaves it. */
final class References {
  record Located(JsonNode schema, SchemaPlace place) {}

  private final JsonNode document;
  private final Map<String, Located> anchors = new HashMap<>();

  References(JsonNode document) {
    this.document = document;
  }

  void addAnchor(String keyword, String name, JsonNode schema, SchemaPlace place) {
    Located earlier = anchors.putIfAbsent(name, new Located(schema, place));
    if (earlier != null && !earlier.place.equals(place)) {
      throw place.refuse(keyword, "repeats the anchor at " + earlier.place + ". Rename one.");
    }
  }

  Located resolve(String reference, SchemaPlace from) {
    int hash = reference.indexOf('#');
    if (!isThisDocument(hash < 0 ? reference : reference.substring(0, hash))) {
      throw from.refuse(
          "$ref", "points outside the schema. Copy its target into $defs and refer to it there.");
    }
    String fragment;
    try {
      fragment =
          hash < 0
              ? ""
              : URLDecoder.decode(reference.substring(hash + 1).replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException e) {
      throw from.refuse("$ref", "has a stray %. Write it as %25.");
    }
    Located target =
        fragment.isEmpty() || fragment.startsWith("/") ? follow(fragment) : anchors.get(fragment);
    if (target == null) {
      throw from.refuse(
          "$ref", "points to " + Text.quote(reference) + ", where there is no schema.");
    }
    return target;
  }

  private @Nullable Located follow(String fragment) {
    JsonPointer pointer = JsonPointer.compile(fragment);
    JsonNode schema = document.at(pointer);
    SchemaPlace place = SchemaPlace.ROOT;
    for (; !pointer.matches(); pointer = pointer.tail()) {
      place = place.at(pointer.getMatchingProperty());
    }
    return schema.isObject() || schema.isBoolean() ? new Located(schema, place) : null;
  }

  private boolean isThisDocument(String address) {
    String id = document.path("$id").asText().replaceFirst("#.*", "");
    try {
      return address.isEmpty()
          || (!id.isEmpty() && URI.create(id).resolve(address).equals(URI.create(id)));
    } catch (IllegalArgumentException notAUri) {
      return false;
    }
  }
}
