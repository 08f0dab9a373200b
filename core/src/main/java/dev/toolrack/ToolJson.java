package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.text.Text;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The JSON form of a tool definition. */
final class ToolJson {
  private static final int MAX_FILE_BYTES = 64 << 20;
  private static final String[] FIELDS = {
    "name",
    "title",
    "description",
    "meta",
    "type",
    "inputSchema",
    "input_schema",
    "outputSchema",
    "response",
    "resultShape",
    "configuration",
    "isEnabled",
    "tags",
    "version",
    "capability",
    "sideEffect",
    "approval",
    "checkFormats"
  };

  private ToolJson() {}

  static JsonNode parse(String json) {
    try {
      return Json.parse(json);
    } catch (JsonException e) {
      throw new DefinitionException("the tool definition is " + e.getMessage());
    }
  }

  static List<Tool> readFile(Path file) {
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_FILE_BYTES + 1);
      if (bytes.length > MAX_FILE_BYTES) {
        throw new DefinitionException("the file is larger than 64 MiB. Split it.");
      }
      return readAll(Json.parse(bytes));
    } catch (DefinitionException | JsonException e) {
      boolean isYaml = e instanceof JsonException && file.toString().matches("(?is).*\\.ya?ml");
      throw new DefinitionException(
          file
              + ": "
              + (isYaml
                  ? "Tool.read reads only JSON. Read YAML with ToolFile.read, which is in toolrack-rack-file."
                  : e.getMessage()));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  static Tool readOne(JsonNode json) {
    if (json.isArray()) {
      throw new DefinitionException(
          "the text holds an array of definitions. Read it with Tool.listFromJson.");
    }
    return read(json, "the tool definition: ", InputSchema::checked);
  }

  static List<Tool> readAll(JsonNode json) {
    if (!json.isArray()) {
      return List.of(readOne(json));
    }
    List<Tool> tools = new ArrayList<>();
    for (JsonNode item : json) {
      tools.add(read(item, "definition " + (tools.size() + 1) + ": ", InputSchema::checked));
    }
    return List.copyOf(tools);
  }

  static Tool readTrusted(JsonNode json) {
    return read(json, "the tool definition: ", InputSchema::unchecked);
  }

  private static Tool read(JsonNode json, String unnamed, Function<JsonNode, InputSchema> schemas) {
    if (!json.isObject()) {
      throw new DefinitionException(unnamed + "expected a JSON object with at least a name.");
    }
    if (!json.has("name") && (json.has("openapi") || json.has("swagger"))) {
      throw new DefinitionException(
          unnamed + "this describes an API, not a tool. Import it as an OpenAPI document.");
    }
    JsonNode name = json.path("name");
    String subject = name.isTextual() ? Text.subject("tool", name.textValue()) : unnamed;
    Configuration fields = new Configuration(subject, "", json).allowOnly(FIELDS);

    Tool.Builder tool = Tool.builder(fields.string("name")).tags(fields.strings("tags"));
    fields.optionalString("description").ifPresent(tool::description);
    fields.optionalString("title").ifPresent(tool::title);
    fields.optionalObject("meta").ifPresent(object -> tool.ownMeta(json.get("meta")));
    fields.optionalBoolean("isEnabled").ifPresent(tool::enabled);
    fields.optionalBoolean("checkFormats").ifPresent(tool::checkFormats);
    tool.requireApproval(readApproval(fields));
    fields.optionalString("version").ifPresent(tool::version);
    fields.optionalString("capability").ifPresent(tool::capability);
    fields.optionalString("sideEffect").ifPresent(s -> tool.sideEffect(sideEffect(s, fields)));
    fields.optionalString("resultShape").ifPresent(tool::resultShape);
    try {
      fields.optionalJson("response").map(ResponseFilter::fromJson).ifPresent(tool::response);
    } catch (DefinitionException e) {
      throw new DefinitionException(subject + e.getMessage());
    }
    readTarget(json, fields, tool);

    if (json.hasNonNull("inputSchema") && json.hasNonNull("input_schema")) {
      throw fields.refuse("input_schema", "means the same as inputSchema. Keep one of them.");
    }
    for (String field : List.of("inputSchema", "input_schema", "outputSchema")) {
      if (json.hasNonNull(field)) {
        InputSchema schema;
        try {
          schema = schemas.apply(json.get(field));
        } catch (SchemaException e) {
          throw fields.refuse(field, requireNonNull(e.getMessage()));
        }
        if (field.equals("outputSchema")) {
          tool.outputSchema(schema);
        } else {
          tool.inputSchema(schema);
        }
      }
    }
    return tool.build();
  }

  private static void readTarget(JsonNode json, Configuration fields, Tool.Builder tool) {
    Optional<String> type = fields.optionalString("type");
    Optional<Configuration> configuration = fields.optionalObject("configuration");
    List<String> keys = configuration.map(Configuration::fields).orElse(List.of());
    if (type.isEmpty()) {
      if (!keys.isEmpty()) {
        throw fields.refuse(
            "type",
            "is missing. Add \"type\": " + Text.quote(keys.get(0)) + " to use the configuration.");
      }
      return;
    }
    JsonNode own = json.path("configuration").path(type.get());
    tool.ownTarget(type.get(), own.isMissingNode() ? JsonNodeFactory.instance.objectNode() : own);
    for (String key : keys) {
      if (!key.equals(type.get())) {
        throw configuration
            .orElseThrow()
            .refuse(
                key,
                "is not a known field. A tool of type %1$s has its settings in configuration.%1$s."
                    .formatted(type.get()));
      }
    }
  }

  static boolean readApproval(Configuration fields) {
    Optional<String> approval = fields.optionalString("approval");
    if (!approval.orElse("required").equals("required")) {
      throw fields.refuse("approval", "must be \"required\", or be left out.");
    }
    return approval.isPresent();
  }

  private static SideEffect sideEffect(String name, Configuration fields) {
    for (SideEffect effect : SideEffect.values()) {
      if (effect.jsonName().equals(name)) {
        return effect;
      }
    }
    List<String> names = Arrays.stream(SideEffect.values()).map(SideEffect::jsonName).toList();
    throw fields.refuse("sideEffect", "must be " + Text.either(names) + ".");
  }

  /** Returns a tree that shares the tool's own nodes, so it is only for writing out. */
  static ObjectNode write(Tool tool) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    json.put("name", tool.name()).put("description", tool.description());
    tool.title().ifPresent(title -> json.put("title", title));
    tool.meta().ifPresent(meta -> json.set("meta", meta));
    tool.type().ifPresent(type -> json.put("type", type));
    json.set("inputSchema", tool.inputSchema().tree());
    tool.outputSchema().ifPresent(schema -> json.set("outputSchema", schema.tree()));
    tool.response().ifPresent(response -> json.set("response", response.toJson()));
    tool.resultShape().ifPresent(shape -> json.put("resultShape", shape));
    tool.type()
        .ifPresent(type -> json.putObject("configuration").set(type, tool.configurationTree()));
    json.put("isEnabled", tool.isEnabled());
    tool.tags().forEach(json.putArray("tags")::add);
    json.put("version", tool.version());
    tool.capability().ifPresent(capability -> json.put("capability", capability));
    SideEffect stated = tool.statedSideEffect();
    if (stated != null) {
      json.put("sideEffect", stated.jsonName());
    }
    if (tool.requiresApproval()) {
      json.put("approval", "required");
    }
    if (!tool.checksFormats()) {
      json.put("checkFormats", false);
    }
    return json;
  }
}
