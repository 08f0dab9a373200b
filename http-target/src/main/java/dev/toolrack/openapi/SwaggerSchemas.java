package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;

/** Rewrites, in place, the few keywords in which a Swagger file's schemas differ from 3.0's. */
final class SwaggerSchemas {
  private static final String DEFINITIONS = "#/definitions/";

  /** The fields whose keys are the author's names, and so are not keywords. */
  private static final Set<String> NAMED =
      Set.of("properties", "definitions", "parameters", "responses");

  private static final Set<String> DATA = Set.of("example", "examples", "default", "enum");

  private final JsonNode definitions;
  private final Set<JsonNode> done = Collections.newSetFromMap(new IdentityHashMap<>());

  private SwaggerSchemas(JsonNode file) {
    this.definitions = file.path("definitions");
  }

  static void convert(JsonNode file) {
    new SwaggerSchemas(file).visit(file);
  }

  private void visit(JsonNode node) {
    if (!node.isContainerNode() || !done.add(node)) {
      return;
    }
    if (!(node instanceof ObjectNode object)) {
      node.forEach(this::visit);
      return;
    }
    if (object.path("x-nullable").booleanValue()) {
      object.put("nullable", true);
    }
    String property = object.path("discriminator").textValue();
    if (property != null) {
      object.putObject("discriminator").put("propertyName", property);
    }
    // Early generators refer to a definition by its bare name.
    String ref = Documents.referenceIn(object);
    if (ref != null && definitions.has(ref) && !ref.matches("(?is).*(/.*|\\.json|\\.ya?ml)")) {
      object.put("$ref", DEFINITIONS + ref);
    }
    for (Map.Entry<String, JsonNode> entry : object.properties()) {
      if (NAMED.contains(entry.getKey())) {
        entry.getValue().forEach(this::visit);
      } else if (!DATA.contains(entry.getKey())) {
        visit(entry.getValue());
      }
    }
  }
}
