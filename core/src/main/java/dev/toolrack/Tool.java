package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The definition of a tool: what a model is told, and how the tool is run. Immutable, with value
 * equality.
 *
 * <p>Making one checks its fields and schemas. Its configuration is checked by its {@link Target}
 * when it is registered.
 */
public final class Tool {
  private final String name;
  private final @Nullable String title;
  private final String description;
  private final @Nullable JsonNode meta;
  private final @Nullable String type;
  private final InputSchema inputSchema;
  private final @Nullable InputSchema outputSchema;
  private final @Nullable ResponseFilter response;
  private final @Nullable String resultShape;
  private final JsonNode configuration;
  private final boolean enabled;
  private final boolean checksFormats;
  private final boolean requiresApproval;
  private final List<String> tags;
  private final String version;
  private final @Nullable String capability;
  private final @Nullable SideEffect statedSideEffect;
  private final SideEffect defaultSideEffect;

  private Tool(Builder builder) {
    name = builder.name;
    title = builder.title;
    description = builder.description;
    meta = builder.meta;
    type = builder.type;
    inputSchema = builder.inputSchema;
    outputSchema = builder.outputSchema;
    response = builder.response;
    resultShape = builder.resultShape;
    configuration = builder.configuration;
    enabled = builder.enabled;
    checksFormats = builder.checksFormats;
    requiresApproval = builder.requiresApproval;
    tags = builder.tags;
    version = builder.version;
    capability = builder.capability;
    statedSideEffect = builder.sideEffect;
    defaultSideEffect = builder.defaultSideEffect;
  }

  /**
   * Starts a definition.
   *
   * @param name matches {@code [A-Za-z_][A-Za-z0-9_-]{0,63}}, which every model API takes
   */
  public static Builder builder(String name) {
    return new Builder(name);
  }

  /**
   * Reads one definition.
   *
   * @throws DefinitionException naming the tool, the field and the fix
   */
  public static Tool fromJson(String json) {
    return ToolJson.readOne(ToolJson.parse(json));
  }

  /** Reads one definition from a tree, which is copied. */
  public static Tool fromJson(JsonNode json) {
    return fromJson(Json.write(json));
  }

  /** Reads one definition from maps, lists and scalars. */
  public static Tool fromJson(Map<String, ?> json) {
    return fromJson(Json.write(json));
  }

  /**
   * Reads a definition that {@link #toJson} wrote, from a tree, which is copied. Its schemas were
   * checked then, so they are compiled only when first used, which makes reading thousands quick.
   *
   * @throws DefinitionException for a field that this version does not know
   */
  public static Tool fromTrustedJson(JsonNode json) {
    return ToolJson.readTrusted(json.deepCopy());
  }

  /** Reads text that holds one definition or an array of them. */
  public static List<Tool> listFromJson(String json) {
    return ToolJson.readAll(ToolJson.parse(json));
  }

  /**
   * Reads a file of at most 64 MiB that holds one definition or an array of them.
   *
   * @throws DefinitionException naming the file, the tool, the field and the fix
   * @throws UncheckedIOException if the file cannot be read
   */
  public static List<Tool> read(Path file) {
    return ToolJson.readFile(file);
  }

  /** Returns the name, which is unique in a rack. */
  public String name() {
    return name;
  }

  /** Returns the name that an MCP client shows to people. */
  public Optional<String> title() {
    return Optional.ofNullable(title);
  }

  /** Returns a copy of the object that MCP clients get as {@code _meta}. */
  public Optional<JsonNode> meta() {
    return Optional.ofNullable(meta).map(JsonNode::deepCopy);
  }

  /** Returns what the model is told about the tool; empty if nothing. */
  public String description() {
    return description;
  }

  /** Returns the type of its target, or empty for a tool that a Java handler runs. */
  public Optional<String> type() {
    return Optional.ofNullable(type);
  }

  /** Returns the schema of its arguments. */
  public InputSchema inputSchema() {
    return inputSchema;
  }

  /** Returns the schema that every successful result must meet. */
  public Optional<InputSchema> outputSchema() {
    return Optional.ofNullable(outputSchema);
  }

  /** Returns which part of a JSON result is kept. The output schema describes that part. */
  public Optional<ResponseFilter> response() {
    return Optional.ofNullable(response);
  }

  /**
   * Returns what the target usually answers, as a TypeScript type such as {@code {id: number}[]}.
   * It is a hint, and no result is held to it.
   */
  public Optional<String> resultShape() {
    return Optional.ofNullable(resultShape);
  }

  /** Returns whether the tool itself is switched on. Its connector has a switch of its own. */
  public boolean isEnabled() {
    return enabled;
  }

  /** Returns whether a call is refused for an argument that is not of its {@code format}. */
  public boolean checksFormats() {
    return checksFormats;
  }

  /** Returns whether each call waits for a person's {@link Approval}. */
  public boolean requiresApproval() {
    return requiresApproval;
  }

  /** Returns its tags, in the author's order. */
  public List<String> tags() {
    return tags;
  }

  /** Returns its version, {@code 1.0.0} unless stated. */
  public String version() {
    return version;
  }

  /** Returns the class of capability that its author gave it, such as {@code order-lookup}. */
  public Optional<String> capability() {
    return Optional.ofNullable(capability);
  }

  /**
   * Returns what a call may do: what the definition states, or else the {@linkplain
   * Target#defaultSideEffect default of its target}. Until a rack has asked the target, and for a
   * Java tool, that default is a non-idempotent write.
   */
  public SideEffect sideEffect() {
    return statedSideEffect != null ? statedSideEffect : defaultSideEffect;
  }

  /**
   * Returns this tool with its target's default side effect, which is no part of its JSON or its
   * equality.
   */
  public Tool withDefaultsOf(Target target) {
    SideEffect usual = requireNonNull(target.defaultSideEffect(this), "defaultSideEffect");
    if (usual == defaultSideEffect) {
      return this;
    }
    Builder copy = toBuilder();
    copy.defaultSideEffect = usual;
    return copy.build();
  }

  /**
   * Returns a copy of the object under {@code configuration.<type>}, which is empty for a Java
   * tool.
   */
  public JsonNode configuration() {
    return configuration.deepCopy();
  }

  /** Returns the definition as compact JSON, which {@link #fromJson} reads as an equal tool. */
  public String toJson() {
    return Json.write(ToolJson.write(this));
  }

  /** Returns a builder that starts from this definition. */
  public Builder toBuilder() {
    return new Builder(this);
  }

  /** The object under {@code configuration.<type>}, not copied. */
  JsonNode configurationTree() {
    return configuration;
  }

  @Nullable SideEffect statedSideEffect() {
    return statedSideEffect;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other || (other instanceof Tool that && toJson().equals(that.toJson()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, description, type);
  }

  /** Names the tool and leaves its configuration out. */
  @Override
  public String toString() {
    return "Tool[" + name + ", " + type().orElse("java") + "]";
  }

  /** Builds a {@link Tool}. Each method throws {@link DefinitionException} for a wrong value. */
  public static final class Builder {
    private String name;
    private @Nullable String title;
    private String description = "";
    private @Nullable JsonNode meta;
    private @Nullable String type;
    private InputSchema inputSchema = InputSchema.empty();
    private @Nullable InputSchema outputSchema;
    private @Nullable ResponseFilter response;
    private @Nullable String resultShape;
    private JsonNode configuration = JsonNodeFactory.instance.objectNode();
    private boolean enabled = true;
    private boolean checksFormats = true;
    private boolean requiresApproval;
    private List<String> tags = List.of();
    private String version = "1.0.0";
    private @Nullable String capability;
    private @Nullable SideEffect sideEffect;
    private SideEffect defaultSideEffect = SideEffect.NON_IDEMPOTENT_WRITE;

    private Builder(String name) {
      this.name = Syntax.TOOL_NAME.check("tool", name, "name", name);
    }

    private Builder(Tool tool) {
      name = tool.name;
      title = tool.title;
      description = tool.description;
      meta = tool.meta;
      type = tool.type;
      inputSchema = tool.inputSchema;
      outputSchema = tool.outputSchema;
      response = tool.response;
      resultShape = tool.resultShape;
      configuration = tool.configuration;
      enabled = tool.enabled;
      checksFormats = tool.checksFormats;
      requiresApproval = tool.requiresApproval;
      tags = tool.tags;
      version = tool.version;
      capability = tool.capability;
      sideEffect = tool.statedSideEffect;
      defaultSideEffect = tool.defaultSideEffect;
    }

    /** Sets another name. */
    public Builder name(String name) {
      this.name = Syntax.TOOL_NAME.check("tool", name, "name", name);
      return this;
    }

    /** Sets the name that an MCP client shows to people, such as "Look up an order". */
    public Builder title(String title) {
      this.title = requireNonNull(title, "title");
      return this;
    }

    /**
     * Sets what MCP clients get as {@code _meta}, from maps, lists, scalars and trees. Every client
     * can read it.
     */
    public Builder meta(Map<String, ?> meta) {
      return ownMeta(Json.tree(requireNonNull(meta, "meta")));
    }

    Builder ownMeta(JsonNode meta) {
      this.meta = meta;
      return this;
    }

    /** Sets what the model is told: what the tool does, and when to use it. */
    public Builder description(String description) {
      this.description = requireNonNull(description, "description");
      return this;
    }

    /** Sets the schema of the arguments. Without one the tool takes none. */
    public Builder inputSchema(InputSchema schema) {
      this.inputSchema = requireNonNull(schema, "schema");
      return this;
    }

    /** Sets the schema that every successful result must meet. */
    public Builder outputSchema(InputSchema schema) {
      this.outputSchema = requireNonNull(schema, "schema");
      return this;
    }

    /**
     * Sets the target that runs the tool. Without one it needs a Java handler.
     *
     * @param configuration the JSON object that a definition has under {@code configuration.<type>}
     */
    public Builder target(String type, String configuration) {
      try {
        return ownTarget(type, Json.parse(configuration));
      } catch (JsonException e) {
        throw new DefinitionException("tool", name, "configuration is " + e.getMessage());
      }
    }

    /** Like {@link #target(String, String)}, from a tree, which is copied. */
    public Builder target(String type, JsonNode configuration) {
      return target(type, Json.write(configuration));
    }

    /** Like {@link #target(String, String)}, from maps, lists and scalars. */
    public Builder target(String type, Map<String, ?> configuration) {
      return target(type, Json.write(configuration));
    }

    /** Takes a tree that nobody else holds. */
    Builder ownTarget(String type, JsonNode configuration) {
      Syntax.TYPE.check("tool", name, "type", type);
      if (!configuration.isObject()) {
        throw new DefinitionException(
            "tool", name, "configuration." + type + " must be an object.");
      }
      this.type = type;
      this.configuration = configuration;
      this.defaultSideEffect = SideEffect.NON_IDEMPOTENT_WRITE;
      return this;
    }

    /** Keeps only a part of each JSON result. */
    public Builder response(ResponseFilter response) {
      this.response = requireNonNull(response, "response");
      return this;
    }

    /** Describes the usual result; see {@link Tool#resultShape()}. */
    public Builder resultShape(String shape) {
      this.resultShape = requireNonNull(shape, "shape");
      return this;
    }

    /** Sets whether the tool is offered. It is by default. */
    public Builder enabled(boolean enabled) {
      this.enabled = enabled;
      return this;
    }

    /**
     * Sets whether the formats {@code date}, {@code date-time}, {@code time}, {@code uuid} and
     * {@code email} are checked in arguments. They are by default. Turn it off if what the tool
     * calls has its own idea of them.
     */
    public Builder checkFormats(boolean check) {
      this.checksFormats = check;
      return this;
    }

    /** Sets the tags. */
    public Builder tags(String... tags) {
      return tags(List.of(tags));
    }

    /** Sets the tags. */
    public Builder tags(Collection<String> tags) {
      this.tags = List.copyOf(new LinkedHashSet<>(tags));
      return this;
    }

    /** Sets whether each call waits for a person's {@link Approval}, in every view. */
    public Builder requireApproval(boolean required) {
      this.requiresApproval = required;
      return this;
    }

    /** Sets the version: three numbers, such as {@code 1.4.0}. */
    public Builder version(String version) {
      this.version = Syntax.VERSION.check("tool", name, "version", version);
      return this;
    }

    /** Sets the class of capability, such as {@code order-lookup} or {@code order-lookup@2.0.0}. */
    public Builder capability(String capability) {
      this.capability = Syntax.CAPABILITY.check("tool", name, "capability", capability);
      return this;
    }

    /** States what a call may do; see {@link Tool#sideEffect()}. */
    public Builder sideEffect(SideEffect sideEffect) {
      this.sideEffect = requireNonNull(sideEffect, "sideEffect");
      return this;
    }

    /** Returns the tool. The builder may be used again. */
    public Tool build() {
      return new Tool(this);
    }
  }
}
