package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A tool as one client sees it, with its toolset's overrides applied. Immutable, with value
 * equality. It holds no URL, header, code or secret, so no adapter can leak one.
 */
public final class ToolDescriptor {
  private final String name;
  private final @Nullable String title;
  private final String description;
  private final @Nullable JsonNode meta;
  private final InputSchema inputSchema;
  private final @Nullable InputSchema outputSchema;
  private final @Nullable String resultShape;
  private final SideEffect sideEffect;
  private final List<String> tags;
  private final String version;
  private final String capability;

  private ToolDescriptor(Tool tool) {
    this.name = tool.name();
    this.title = tool.title().orElse(null);
    this.description = tool.description();
    this.meta = tool.meta().orElse(null);
    this.inputSchema = tool.inputSchema();
    this.outputSchema = tool.outputSchema().orElse(null);
    this.resultShape = tool.response().isPresent() ? null : tool.resultShape().orElse(null);
    this.sideEffect = tool.sideEffect();
    this.tags = tool.tags();
    this.version = tool.version();
    this.capability = tool.capability().or(tool::type).orElse("java");
  }

  private ToolDescriptor(ToolDescriptor typed) {
    this.name = typed.name;
    this.title = typed.title;
    this.description = typed.description;
    this.meta = typed.meta;
    this.inputSchema = typed.inputSchema;
    this.outputSchema = null;
    this.resultShape = null;
    this.sideEffect = typed.sideEffect;
    this.tags = typed.tags;
    this.version = typed.version;
    this.capability = typed.capability;
  }

  /** Returns what a client is shown of a tool, for a view of your own. */
  public static ToolDescriptor of(Tool tool) {
    return new ToolDescriptor(tool);
  }

  /** Returns this without its output schema and result shape, for a view that changes results. */
  public ToolDescriptor withoutResultTypes() {
    return outputSchema == null && resultShape == null ? this : new ToolDescriptor(this);
  }

  /** Returns the name to call it by. */
  public String name() {
    return name;
  }

  /** Returns the name to show to people. */
  public Optional<String> title() {
    return Optional.ofNullable(title);
  }

  /** Returns a copy of what its author has for clients, which MCP sends as {@code _meta}. */
  public Optional<JsonNode> meta() {
    return Optional.ofNullable(meta).map(JsonNode::deepCopy);
  }

  /** Returns what the model is told about it; empty if nothing. */
  public String description() {
    return description;
  }

  /** Returns the schema of the arguments that the client may send. */
  public InputSchema inputSchema() {
    return inputSchema;
  }

  /** Returns the schema that every successful result meets. */
  public Optional<InputSchema> outputSchema() {
    return Optional.ofNullable(outputSchema);
  }

  /** Returns the {@linkplain Tool#resultShape() usual result}, unless a filter changes it. */
  public Optional<String> resultShape() {
    return Optional.ofNullable(resultShape);
  }

  /** Returns what a call may do. */
  public SideEffect sideEffect() {
    return sideEffect;
  }

  /** Returns its tags. */
  public List<String> tags() {
    return tags;
  }

  /** Returns its version. */
  public String version() {
    return version;
  }

  /** Returns its stated capability, or else the type of its target, or else {@code java}. */
  public String capability() {
    return capability;
  }

  private List<Object> fields() {
    return List.of(
        name,
        title(),
        description,
        Optional.ofNullable(meta),
        inputSchema,
        outputSchema(),
        resultShape(),
        sideEffect,
        tags,
        version,
        capability);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof ToolDescriptor that && fields().equals(that.fields()));
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, description);
  }

  @Override
  public String toString() {
    return "ToolDescriptor[" + name + "]";
  }
}
