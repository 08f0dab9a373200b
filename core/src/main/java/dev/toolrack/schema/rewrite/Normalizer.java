package dev.toolrack.schema.rewrite;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.JsonValues;
import java.net.URLDecoder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rewrites a schema as plain draft 2020-12, with every reference leading into one {@code $defs}.
 */
final class Normalizer {
  private static final List<String> BOOKKEEPING =
      List.of(
          "$schema",
          "$id",
          "$anchor",
          "$dynamicAnchor",
          "$comment",
          "$defs",
          "definitions",
          "dependencies",
          "additionalItems");
  private static final List<String> NOT_IN_DRAFT_7 =
      List.of(
          "prefixItems",
          "dependentRequired",
          "dependentSchemas",
          "unevaluatedItems",
          "unevaluatedProperties",
          "minContains",
          "maxContains",
          "contentSchema");

  /** APIs compile patterns with engines of their own, and refuse the request if they cannot. */
  private static final Pattern UNPORTABLE = Pattern.compile("\\\\[pPkc]|\\\\u\\{|\\(\\?<|\\[\\^?]");

  final ObjectNode root;
  final ObjectNode definitions = Subschemas.object();

  private final JsonNode original;
  private final boolean draft7;
  private final IdentityHashMap<JsonNode, String> names = new IdentityHashMap<>();
  private final Set<String> taken = new HashSet<>();
  private final Deque<JsonNode> toDefine = new ArrayDeque<>();

  Normalizer(JsonNode original) {
    this.original = original;
    this.draft7 = original.path("$schema").asText().contains("draft-07");
    this.root = convert(original);
    for (JsonNode target = toDefine.poll(); target != null; target = toDefine.poll()) {
      definitions.set(names.get(target), convert(target));
    }
  }

  private ObjectNode convert(JsonNode schema) {
    ObjectNode own = Subschemas.copy(schema);
    if (Subschemas.isFalse(schema)) {
      own.putObject("not");
    }
    if (draft7) {
      upgrade(own);
    }
    own.remove(BOOKKEEPING);
    if (own.has("$ref")) {
      own.put("$ref", Subschemas.DEFS + define(own.path("$ref").asText()));
    }
    if (own.has("properties")) {
      ObjectNode properties = Subschemas.copy(own.get("properties"));
      Nodes.removeIf(properties, Subschemas::isFalse);
      own.set("properties", properties);
    }
    if (own.has("enum")) {
      // Draft 7's metaschema, by which VS Code judges a tool, wants no choice twice.
      List<JsonNode> choices =
          Nodes.values(own.get("enum"))
              .collect(
                  Collectors.toMap(
                      JsonValues::key, one -> one, (one, same) -> one, LinkedHashMap::new))
              .values()
              .stream()
              .toList();
      own.putArray("enum").addAll(choices);
    }
    if (UNPORTABLE.matcher(own.path("pattern").asText()).find()) {
      DescriptionHints.moveToDescription(own, List.of("pattern"));
    }
    if (Subschemas.types(own).contains("array") && !own.has("items")) {
      own.putObject("items"); // OpenAI refuses an array without it
    }
    return Subschemas.map(
        own,
        (keyword, child) ->
            child.isBoolean() && keyword.endsWith("Properties") ? child : convert(child));
  }

  private static void upgrade(ObjectNode schema) {
    if (schema.has("$ref")) {
      schema.retain("$ref", "description"); // draft 7 ignores the rest
    }
    schema.remove(NOT_IN_DRAFT_7);
    if (schema.path("items").isArray()) {
      schema.set("prefixItems", schema.remove("items"));
      if (schema.has("additionalItems")) {
        schema.set("items", schema.get("additionalItems"));
      }
    }
    Nodes.forEach(
        schema.path("dependencies"),
        (name, rule) ->
            schema
                .withObjectProperty(rule.isArray() ? "dependentRequired" : "dependentSchemas")
                .set(name, rule));
  }

  private String define(String reference) {
    int hash = reference.indexOf('#');
    String fragment =
        hash < 0 ? "" : URLDecoder.decode(reference.substring(hash + 1).replace("+", "%2B"), UTF_8);
    JsonNode target =
        fragment.isEmpty() || fragment.startsWith("/") ? original.at(fragment) : anchor(fragment);
    return names.computeIfAbsent(
        target,
        fresh -> {
          toDefine.add(fresh);
          return PortableNames.claim(
              fragment.isEmpty() ? "arguments" : fragment.substring(fragment.lastIndexOf('/') + 1),
              taken);
        });
  }

  private JsonNode anchor(String name) {
    Deque<JsonNode> pending = new ArrayDeque<>(List.of(original));
    for (JsonNode node = pending.poll(); node != null; node = pending.poll()) {
      if (name.equals(node.path("$anchor").textValue())
          || name.equals(node.path("$dynamicAnchor").textValue())
          || node.path("$id").asText().endsWith("#" + name)) {
        return node;
      }
      node.forEach(pending::add);
    }
    throw new IllegalStateException("a checked schema lacks the anchor " + name);
  }
}
