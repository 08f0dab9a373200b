package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The record of one call, refused ones too. Immutable, with value equality. */
public final class Execution {
  private final UUID id;
  private final Instant time;
  private final @Nullable String parentId;
  private final String tool;
  private final @Nullable String toolset;
  private final @Nullable String connector;
  private final String caller;
  private final @Nullable String tenant;
  private final @Nullable String approvalId;
  private final @Nullable String decidedBy;
  private final Verdict verdict;
  private final Duration duration;
  private final long argumentBytes;
  private final long resultBytes;
  private final @Nullable String arguments;
  private final @Nullable String result;
  private final @Nullable String diagnostics;

  private Execution(Builder builder) {
    id = builder.id;
    time = builder.time;
    parentId = builder.parentId;
    tool = requireNonNull(builder.tool, "tool");
    toolset = builder.toolset;
    connector = builder.connector;
    caller = requireNonNull(builder.caller, "caller");
    verdict = requireNonNull(builder.verdict, "verdict");
    tenant = builder.tenant;
    approvalId = builder.approvalId;
    decidedBy = builder.decidedBy;
    duration = builder.duration;
    argumentBytes = builder.argumentBytes;
    resultBytes = builder.resultBytes;
    arguments = builder.arguments;
    result = builder.result;
    diagnostics = builder.diagnostics;
  }

  /** Starts a record, for a {@link Store} that reads one back. */
  public static Builder builder(String id, Instant time) {
    return new Builder(UUID.fromString(id), requireNonNull(time, "time"));
  }

  /** Returns the id: a version 7 UUID, so that ids sort as text by when their calls began. */
  public String id() {
    return id.toString();
  }

  /** Returns the id of the call that this one was made for. */
  public Optional<String> parentId() {
    return Optional.ofNullable(parentId);
  }

  /** Returns when the call began, to the millisecond. */
  public Instant time() {
    return time;
  }

  /** Returns the tool's registered name or, for an unknown tool, the name that was asked for. */
  public String tool() {
    return tool;
  }

  /** Returns the toolset that the call came through. */
  public Optional<String> toolset() {
    return Optional.ofNullable(toolset);
  }

  /** Returns the slug of the tool's connector. */
  public Optional<String> connector() {
    return Optional.ofNullable(connector);
  }

  /** Returns the {@linkplain Caller#id() caller's id}. */
  public String caller() {
    return caller;
  }

  /** Returns the id of the tenant whose call it was. */
  public Optional<String> tenant() {
    return Optional.ofNullable(tenant);
  }

  /** Returns the id of the {@link Approval} that the call asked for or ran under. */
  public Optional<String> approvalId() {
    return Optional.ofNullable(approvalId);
  }

  /** Returns who approved or denied it. */
  public Optional<String> decidedBy() {
    return Optional.ofNullable(decidedBy);
  }

  /** Returns how the call ended. */
  public Verdict verdict() {
    return verdict;
  }

  /** Returns how long the whole call took. */
  public Duration duration() {
    return duration;
  }

  /** Returns the size of the arguments as sent, in UTF-8. */
  public long argumentBytes() {
    return argumentBytes;
  }

  /** Returns the size of the result. */
  public long resultBytes() {
    return resultBytes;
  }

  /**
   * Returns the arguments as sent, if the rack {@linkplain Toolrack.Builder#logPayloads keeps}
   * them.
   */
  public Optional<String> arguments() {
    return Optional.ofNullable(arguments);
  }

  /** Returns the result's text, if the rack keeps payloads. */
  public Optional<String> result() {
    return Optional.ofNullable(result);
  }

  /** Returns the call's diagnostics, if it had any and the rack keeps payloads. */
  public Optional<String> diagnostics() {
    return Optional.ofNullable(diagnostics);
  }

  /**
   * Returns the record as one JSON object, as the admin API and the command line show it. A field
   * without a value is left out.
   */
  public String toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("id", id());
    json.put("parentId", parentId).put("time", time.toString()).put("tool", tool);
    json.put("toolset", toolset).put("connector", connector).put("caller", caller);
    json.put("verdict", verdict.name())
        .put("durationMs", BigDecimal.valueOf(duration.toNanos() / 1000, 3));
    json.put("tenant", tenant).put("approvalId", approvalId).put("decidedBy", decidedBy);
    json.put("argumentBytes", argumentBytes).put("resultBytes", resultBytes);
    json.put("arguments", arguments).put("result", result).put("diagnostics", diagnostics);
    Nodes.removeIf(json, JsonNode::isNull);
    return Json.write(json);
  }

  private List<Object> fields() {
    return List.of(
        id,
        time,
        parentId(),
        tool,
        toolset(),
        connector(),
        caller,
        tenant(),
        approvalId(),
        decidedBy(),
        verdict,
        duration,
        argumentBytes,
        resultBytes,
        arguments(),
        result(),
        diagnostics());
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Execution that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return id.hashCode();
  }

  @Override
  public String toString() {
    return "Execution[" + id + ", " + tool + ", " + verdict + "]";
  }

  /** Builds an {@link Execution}. The tool, the caller and the verdict are required. */
  public static final class Builder {
    private final UUID id;
    private final Instant time;
    private @Nullable String parentId;
    private @Nullable String tool;
    private @Nullable String toolset;
    private @Nullable String connector;
    private @Nullable String caller;
    private @Nullable String tenant;
    private @Nullable String approvalId;
    private @Nullable String decidedBy;
    private @Nullable Verdict verdict;
    private Duration duration = Duration.ZERO;
    private long argumentBytes;
    private long resultBytes;
    private @Nullable String arguments;
    private @Nullable String result;
    private @Nullable String diagnostics;

    private Builder(UUID id, Instant time) {
      this.id = id;
      this.time = time;
    }

    /** Sets {@link Execution#parentId()}. */
    public Builder parentId(@Nullable String parentId) {
      this.parentId = parentId;
      return this;
    }

    /** Sets {@link Execution#tool()}. */
    public Builder tool(String tool) {
      this.tool = tool;
      return this;
    }

    /** Sets {@link Execution#toolset()}. */
    public Builder toolset(@Nullable String toolset) {
      this.toolset = toolset;
      return this;
    }

    /** Sets {@link Execution#connector()}. */
    public Builder connector(@Nullable String connector) {
      this.connector = connector;
      return this;
    }

    /** Sets {@link Execution#caller()}. */
    public Builder caller(String caller) {
      this.caller = caller;
      return this;
    }

    /** Sets {@link Execution#tenant()}. */
    public Builder tenant(@Nullable String tenant) {
      this.tenant = tenant;
      return this;
    }

    /** Sets {@link Execution#approvalId()}. */
    public Builder approvalId(@Nullable String approvalId) {
      this.approvalId = approvalId;
      return this;
    }

    /** Sets {@link Execution#decidedBy()}. */
    public Builder decidedBy(@Nullable String decidedBy) {
      this.decidedBy = decidedBy;
      return this;
    }

    /** Sets {@link Execution#verdict()}. */
    public Builder verdict(Verdict verdict) {
      this.verdict = verdict;
      return this;
    }

    /** Sets {@link Execution#duration()}. */
    public Builder duration(Duration duration) {
      this.duration = requireNonNull(duration, "duration");
      return this;
    }

    /** Sets {@link Execution#argumentBytes()}. */
    public Builder argumentBytes(long bytes) {
      this.argumentBytes = bytes;
      return this;
    }

    /** Sets {@link Execution#resultBytes()}. */
    public Builder resultBytes(long bytes) {
      this.resultBytes = bytes;
      return this;
    }

    /** Sets {@link Execution#arguments()}. */
    public Builder arguments(@Nullable String arguments) {
      this.arguments = arguments;
      return this;
    }

    /** Sets {@link Execution#result()}. */
    public Builder result(@Nullable String result) {
      this.result = result;
      return this;
    }

    /** Sets {@link Execution#diagnostics()}. */
    public Builder diagnostics(@Nullable String diagnostics) {
      this.diagnostics = diagnostics;
      return this;
    }

    /** Returns the record. */
    public Execution build() {
      return new Execution(this);
    }
  }
}
