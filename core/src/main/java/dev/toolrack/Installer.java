package dev.toolrack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Spelling;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Checks a definition and binds it, before the catalog is locked, since binding can be slow. */
record Installer(Settings settings, Catalog catalog) {
  private static final Map<String, String> OWN_TARGETS =
      Map.of(
          "http", "HttpTarget.create()",
          "javascript", "JavaScriptTarget.create()",
          "python", "PythonTarget.create()");

  /** Installs a tool that has either a type or a handler. */
  Installed install(Tool tool, @Nullable String connector, @Nullable ToolHandler handler) {
    Redactor secrets = catalog.openSnapshot().secrets().redactor();
    int limit = settings.limits().maxDefinitionBytes();
    JsonNode definition = ToolJson.write(tool);
    if (StoredForm.mostBytes(definition) > limit && tool.toJson().getBytes(UTF_8).length > limit) {
      throw refuse(
          tool,
          "the definition is over the limit of "
              + limit
              + " bytes. Shorten it, or raise Limits.maxDefinitionBytes.");
    }
    if (StoredForm.depth(definition) > StoredForm.MAX_DEFINITION_DEPTH) {
      throw refuse(
          tool,
          "the definition is nested over "
              + StoredForm.MAX_DEFINITION_DEPTH
              + " levels deep. Flatten it.");
    }
    String type = tool.type().orElse(null);
    if (type == null) {
      if (handler == null) {
        throw refuse(
            tool,
            "type is missing. Add a type and its configuration, or register it with a handler.");
      }
      return Installed.registered(tool, connector, null, handler);
    }
    if (handler != null) {
      throw refuse(tool, "type is " + type + ", so it takes no Java handler. Drop one of the two.");
    }
    Target target = settings.targets().get(type);
    if (target == null) {
      throw refuse(
          tool,
          "type is "
              + type
              + ", and no such target is installed. Add it with Toolrack.builder().target("
              + OWN_TARGETS.getOrDefault(type, "...")
              + ")."
              + Spelling.didYouMean(type, settings.targets().keySet()));
    }
    if (!secrets.isEmpty() && secrets.finds(Json.write(tool.configurationTree()))) {
      throw refuse(
          tool, "configuration holds the value of a secret. Write {{secret:name}} in its place.");
    }
    return Installed.registered(
        tool, connector, target, requireNonNull(target.bind(tool), "bind returned null"));
  }

  private static DefinitionException refuse(Tool tool, String problem) {
    return DefinitionException.about("tool", tool.name(), problem);
  }
}
