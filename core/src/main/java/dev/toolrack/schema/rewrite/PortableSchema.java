package dev.toolrack.schema.rewrite;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.json.Nodes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * A tool's schema in a form that every model API takes: draft 2020-12, a plain object at the root,
 * safe names for its parameters, and references only into {@code $defs}. Immutable.
 */
public final class PortableSchema {
  private final ObjectNode root;
  private final ObjectNode definitions;

  /** The tool's own name for each parameter that goes by another. */
  private final Map<String, String> originalNames = new HashMap<>();

  /** Rewrites the JSON of a schema that has passed its checks. */
  public PortableSchema(String schema) {
    Normalizer normal = new Normalizer(Json.parse(schema));
    this.definitions = normal.definitions;
    this.root = PlainRoot.of(normal.root, definitions);
    renameParameters();
  }

  /** Returns a tool's description, or its name if it has none, since some APIs need one. */
  public static String describe(String name, String description) {
    return description.isBlank() ? name : description;
  }

  private void renameParameters() {
    JsonNode properties = root.path("properties");
    Set<String> taken = new HashSet<>();
    properties.fieldNames().forEachRemaining(taken::add);
    if (taken.stream().allMatch(PortableNames::isSafe)) {
      return;
    }
    Map<String, String> safeNames = new HashMap<>();
    ObjectNode renamed = root.putObject("properties");
    Nodes.forEach(
        properties,
        (name, schema) -> {
          ObjectNode rules = Subschemas.copy(schema);
          String safe = PortableNames.isSafe(name) ? name : PortableNames.claim(name, taken);
          if (!safe.equals(name)) {
            safeNames.put(name, safe);
            originalNames.put(safe, name);
            DescriptionHints.add(rules, "Called " + Json.write(name) + " in messages.");
          }
          renamed.set(safe, rules);
        });
    if (root.has("required")) {
      Subschemas.texts(root.path("required")).stream()
          .map(name -> safeNames.getOrDefault(name, name))
          .forEach(root.putArray("required")::add);
    }
    DescriptionHints.moveToDescription(root, List.of("dependentRequired", "propertyNames"));
  }

  /** Returns the schema. Its parts are shared, and must not be changed. */
  public ObjectNode tree() {
    return Subschemas.withDefinitions(Subschemas.copy(root), definitions);
  }

  /**
   * Returns the schema for a framework that keeps only a root's properties and required names, and
   * may lose its definitions. So references are written out where that stays finite and small.
   */
  public ObjectNode selfContained() {
    ObjectNode plain = Subschemas.copy(root);
    DescriptionHints.moveToDescription(
        plain, List.of("dependentRequired", "minProperties", "maxProperties", "patternProperties"));
    plain.retain("type", "description", "properties", "required");
    return Subschemas.withDefinitions(new Inliner(definitions).inline(plain), definitions);
  }

  /** Returns the schema without its definitions. It must not be changed. */
  public ObjectNode root() {
    return root;
  }

  /** Returns what references lead to, by name. It must not be changed. */
  public ObjectNode definitions() {
    return definitions;
  }

  /** Returns a model's arguments under the tool's own names. */
  public String restore(String arguments) {
    return originalNames.isEmpty() ? arguments : restore(arguments, tree -> {});
  }

  /** Like {@link #restore(String)}, but lets the caller edit the parsed arguments first. */
  public String restore(String arguments, Consumer<JsonNode> first) {
    try {
      return restore(arguments, Json.parse(arguments), first);
    } catch (JsonException notStrict) {
      try {
        // Still with a slip, a comment, since it is for the view to say whether that is repaired.
        JsonNode tree = Json.parseLeniently(arguments, Json.MAX_DEPTH);
        return tree.isObject() ? restore(arguments, tree, first) + "/**/" : arguments;
      } catch (JsonException e) {
        return arguments; // the view words the fault, and logs it
      }
    }
  }

  private String restore(String arguments, JsonNode tree, Consumer<JsonNode> first) {
    if (tree.isTextual()) {
      return Json.write(restore(tree.textValue(), first));
    }
    first.accept(tree);
    if (!(tree instanceof ObjectNode given)) {
      return arguments;
    }
    ObjectNode restored = Subschemas.object();
    Nodes.forEach(
        given,
        (name, value) -> {
          String original = originalNames.getOrDefault(name, name);
          restored.set(given.has(original) ? name : original, value);
        });
    return Json.write(restored);
  }
}
