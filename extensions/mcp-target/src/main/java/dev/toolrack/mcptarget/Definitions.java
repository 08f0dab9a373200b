package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.schema.rewrite.HeaderMarks;
import dev.toolrack.text.Hashes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Turns what a server lists into tools, and pinned tools back into what the server listed. */
final class Definitions {
  private static final int MAX_NAME = 64;
  private static final int MAX_SERVERS_NAME = 1024;
  private static final int HASH_LENGTH = 8;

  private final McpServer server;
  private final int maxBytes;
  private final Map<String, Tool> pinned = new HashMap<>();
  private final Set<String> given = new HashSet<>();
  private final List<Tool> tools = new ArrayList<>();
  private final Map<String, String> skipped = new TreeMap<>();

  /** Takes in a list of tools in the protocol's form. */
  Definitions(McpServer server, JsonNode listed, List<Tool> pinned, int maxBytes) {
    this.server = server;
    this.maxBytes = maxBytes;
    pinned.forEach(tool -> this.pinned.put(ToolReference.of(tool).name(), tool));
    Map<String, Integer> uses = new HashMap<>();
    listed.forEach(tool -> uses.merge(tool.path("name").asText(), 1, Integer::sum));
    Map<String, String> names = names(uses.keySet());
    for (JsonNode tool : listed) {
      String name = tool.path("name").asText();
      try {
        if (!tool.path("name").isTextual() || name.isEmpty() || name.length() > MAX_SERVERS_NAME) {
          throw new DefinitionException(
              "it has no name of 1 to " + MAX_SERVERS_NAME + " characters.");
        }
        if (uses.getOrDefault(name, 1) > 1) {
          throw new DefinitionException("the server lists it more than once.");
        }
        tools.add(convert(tool, names.getOrDefault(name, name)));
      } catch (DefinitionException e) {
        skipped.put(
            Differences.printable(name), Differences.printable(String.valueOf(e.getMessage())));
      }
    }
  }

  List<Tool> tools() {
    return tools;
  }

  Map<String, String> skipped() {
    return skipped;
  }

  /** Returns a pinned tool as its server listed it. */
  static ObjectNode asListed(Tool tool) {
    ToolReference reference = ToolReference.of(tool);
    ObjectNode listed = JsonNodeFactory.instance.objectNode().put("name", reference.name());
    tool.title().ifPresent(title -> listed.put("title", title));
    listed.put("description", tool.description()).set("inputSchema", tool.inputSchema().toTree());
    tool.outputSchema().ifPresent(schema -> listed.set("outputSchema", schema.toTree()));
    Optional.ofNullable(tool.configuration().get("annotations"))
        .ifPresent(hints -> listed.set("annotations", hints));
    return listed;
  }

  /** A pinned tool keeps its name, so that a newcomer cannot take it and the guards on it. */
  private Map<String, String> names(Set<String> listed) {
    Map<String, String> names = new HashMap<>();
    pinned.forEach(
        (name, tool) -> {
          if (ToolReference.of(tool).server().prefix().equals(server.prefix())) {
            names.put(name, tool.name());
          }
        });
    Set<String> taken = new HashSet<>(names.values());
    // A name that needs no mapping has the first claim to itself.
    List<String> inOrder =
        listed.stream()
            .filter(name -> !names.containsKey(name))
            .sorted(
                Comparator.comparing((String name) -> !legal(name).equals(server.prefix() + name))
                    .thenComparing(name -> name))
            .toList();
    for (String name : inOrder) {
      String wanted = legal(name);
      if (wanted.length() > MAX_NAME || taken.contains(wanted)) {
        wanted =
            wanted.substring(0, Math.min(wanted.length(), MAX_NAME - HASH_LENGTH - 1))
                + "_"
                + Hashes.sha256(name).substring(0, HASH_LENGTH);
      }
      names.put(name, wanted);
      taken.add(wanted);
    }
    return names;
  }

  private String legal(String name) {
    return (server.prefix() + name)
        .replaceAll("[^A-Za-z0-9_-]", "_")
        .replaceFirst("^[0-9-]", "_$0");
  }

  private Tool convert(JsonNode listed, String name) {
    if (!given.add(name)) {
      throw new DefinitionException("its name would be that of another tool.");
    }
    if (listed.at("/execution/taskSupport").asText().equals("required")) {
      throw new DefinitionException("it runs only as a task, and tasks are not supported.");
    }
    ObjectNode configuration = JsonNodeFactory.instance.objectNode();
    configuration.set("server", server.toStored());
    configuration.set("tool", listed.get("name"));
    JsonNode hints = listed.path("annotations");
    if (hints.isObject()) {
      configuration.set("annotations", hints);
    }
    Tool.Builder builder =
        Tool.builder(name)
            .description(listed.path("description").asText(""))
            .inputSchema(inputSchema(listed))
            .sideEffect(sideEffect(hints))
            .target(McpTarget.TYPE, configuration);
    Stream.of(listed.path("title"), hints.path("title"))
        .filter(JsonNode::isTextual)
        .findFirst()
        .ifPresent(title -> builder.title(title.asText()));
    Tool earlier = pinned.get(listed.path("name").asText());
    // A filter changes the result, which the server's schema then no longer describes.
    (earlier == null || earlier.response().isEmpty()
            ? outputSchema(listed)
            : earlier.outputSchema())
        .ifPresent(builder::outputSchema);
    if (earlier != null) {
      builder
          .enabled(earlier.isEnabled())
          .requireApproval(earlier.requiresApproval())
          .checkFormats(earlier.checksFormats())
          .tags(earlier.tags());
      earlier.response().ifPresent(builder::response);
    }
    return checked(builder.build());
  }

  /** Refuses here what would otherwise make the rack refuse the whole connector. */
  private Tool checked(Tool tool) {
    String json = tool.toJson();
    if (json.getBytes(UTF_8).length > maxBytes) {
      throw new DefinitionException("its definition is over the limit of " + maxBytes + " bytes.");
    }
    return tool;
  }

  private static InputSchema inputSchema(JsonNode listed) {
    JsonNode schema = listed.path("inputSchema");
    if (!schema.isObject()) {
      throw new DefinitionException("it has no inputSchema.");
    }
    HeaderMarks.problem(schema)
        .ifPresent(
            problem -> {
              throw new DefinitionException("its inputSchema " + problem);
            });
    return InputSchema.fromJson(schema);
  }

  /** A tool is of use without one, so a schema that cannot be checked is left out. */
  private static Optional<InputSchema> outputSchema(JsonNode listed) {
    JsonNode schema = listed.path("outputSchema");
    try {
      return schema.path("type").asText().equals("object")
          ? Optional.of(InputSchema.fromJson(schema))
          : Optional.empty();
    } catch (DefinitionException e) {
      return Optional.empty();
    }
  }

  /** A hint that is absent has the protocol's default, which is to assume the worst. */
  private SideEffect sideEffect(JsonNode hints) {
    if (!server.trustsHints()) {
      return SideEffect.DESTRUCTIVE;
    }
    if (hints.path("readOnlyHint").booleanValue()) {
      return SideEffect.READ_ONLY;
    }
    if (!hints.path("destructiveHint").isBoolean()
        || hints.path("destructiveHint").booleanValue()) {
      return SideEffect.DESTRUCTIVE;
    }
    return hints.path("idempotentHint").booleanValue()
        ? SideEffect.IDEMPOTENT_WRITE
        : SideEffect.NON_IDEMPOTENT_WRITE;
  }
}
