package dev.toolrack.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.toolrack.DefinitionException;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.schema.rewrite.HeaderMarks;
import dev.toolrack.text.Spelling;
import org.jspecify.annotations.Nullable;

/** Checks a definition and binds it, before the catalog is locked, since binding can be slow. */
record Installer(Catalog catalog) {
  /** Installs a tool that has either a type or a handler. */
  CatalogEntry install(Tool tool, @Nullable String connector, @Nullable ToolHandler handler) {
    Redactor secrets = catalog.openSnapshot().redactor();
    int limit = catalog.limits().maxDefinitionBytes();
    String definition = tool.toJson();
    if (definition.getBytes(UTF_8).length > limit) {
      throw refuse(
          tool,
          "the definition is over the limit of "
              + limit
              + " bytes. Shorten it, or raise Limits.maxDefinitionBytes.");
    }
    if (isTooDeep(definition)) {
      throw refuse(
          tool,
          "the definition is nested over "
              + StoredForm.MAX_DEFINITION_DEPTH
              + " levels deep. Flatten it.");
    }
    if (definition.contains(HeaderMarks.KEYWORD)) {
      HeaderMarks.problem(tool.inputSchema().toTree())
          .ifPresent(
              problem -> {
                throw refuse(tool, "inputSchema " + problem);
              });
    }
    if (secrets.finds(definition)) {
      throw refuse(
          tool,
          secrets.finds(Json.write(tool.configuration()))
              ? "configuration holds the value of a secret. Write {{secret:name}} in its place."
              : "the definition holds the value of a secret, which clients would read. Remove it.");
    }
    String type = tool.type().orElse(null);
    if (type == null) {
      if (handler == null) {
        throw refuse(
            tool,
            "type is missing. Add a type and its configuration, or register it with a handler.");
      }
      return CatalogEntry.registered(tool, connector, null, handler);
    }
    if (handler != null) {
      throw refuse(tool, "type is " + type + ", so it takes no Java handler. Drop one of the two.");
    }
    Target target = catalog.targets().get(type);
    if (target == null) {
      throw refuse(
          tool,
          "type is "
              + type
              + ", and no such target is installed. Add it with Toolrack.builder().target(...)."
              + Spelling.didYouMean(type, catalog.targets().keySet()));
    }
    catalog
        .objectionTo(target)
        .ifPresent(
            objection -> {
              throw refuse(tool, objection);
            });
    Tool complete = tool.withDefaultsOf(target);
    return CatalogEntry.registered(
        complete, connector, target, requireNonNull(target.bind(complete), "bind returned null"));
  }

  /** Few definitions have enough brackets to be too deep, and only those are parsed again. */
  private static boolean isTooDeep(String json) {
    if (json.chars().filter(c -> c == '{' || c == '[').count() <= StoredForm.MAX_DEFINITION_DEPTH) {
      return false;
    }
    try {
      Json.parse(json, StoredForm.MAX_DEFINITION_DEPTH);
      return false;
    } catch (JsonException e) {
      return true;
    }
  }

  private static DefinitionException refuse(Tool tool, String problem) {
    return new DefinitionException("tool", tool.name(), problem);
  }
}
