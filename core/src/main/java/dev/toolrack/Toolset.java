package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Nodes;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of client is offered: chosen tools, whole connectors, and overrides. Immutable,
 * with value equality. Tools are always named here as they were registered.
 */
public final class Toolset {
  /** The least budget that leaves room for a result beside its note. */
  public static final int LEAST_RESULT_CHARS = 1000;

  /** The budget in a mode other than {@link Mode#LIST}, unless one is set. */
  public static final int USUAL_RESULT_CHARS = 24_000;

  private final String name;
  private final Mode mode;
  private final Set<String> pinned;
  private final OptionalInt maxResultChars;
  private final Approve approve;
  private final boolean asksCaller;
  private final @Nullable Rate rate;
  private final Set<String> tools;
  private final Set<String> connectors;
  private final Map<String, ToolOverride> overrides;

  private Toolset(Builder builder) {
    name = builder.name;
    mode = builder.mode;
    pinned = Collections.unmodifiableSortedSet(new TreeSet<>(builder.pinned));
    maxResultChars = builder.maxResultChars;
    approve = builder.approve;
    asksCaller = builder.asksCaller;
    rate = builder.rate;
    tools = Collections.unmodifiableSortedSet(new TreeSet<>(builder.tools));
    connectors = Collections.unmodifiableSortedSet(new TreeSet<>(builder.connectors));
    overrides = Collections.unmodifiableSortedMap(new TreeMap<>(builder.overrides));
  }

  /** Starts an empty toolset, named with up to 64 letters, digits, {@code _} or {@code -}. */
  public static Builder builder(String name) {
    return new Builder(Syntax.GROUP_NAME.check("toolset", name, "name", name));
  }

  /** Returns its name. */
  public String name() {
    return name;
  }

  /** Returns the tools that were added one by one, in order. */
  public Set<String> tools() {
    return tools;
  }

  /** Returns the slugs of the connectors whose every tool, now or later, is a member. */
  public Set<String> connectors() {
    return connectors;
  }

  /** Returns the overrides, by tool. That of a tool which is away applies again when it is back. */
  public Map<String, ToolOverride> overrides() {
    return overrides;
  }

  /** Returns how its views offer its tools. */
  public Mode mode() {
    return mode;
  }

  /** Returns the members that are listed in every mode. */
  public Set<String> pinned() {
    return pinned;
  }

  /**
   * Returns its {@linkplain ToolView#withMaxResultChars budget for a result}, unless it is the
   * mode's.
   */
  public OptionalInt maxResultChars() {
    return maxResultChars;
  }

  /** Returns which calls wait for a person's approval. */
  public Approve approve() {
    return approve;
  }

  /**
   * Returns whether a caller's own user may approve its calls, as when an MCP client asks its user.
   */
  public boolean asksCaller() {
    return asksCaller;
  }

  /** Returns how often each caller may call, on each node. */
  public Optional<Rate> rate() {
    return Optional.ofNullable(rate);
  }

  /**
   * Returns the form that {@link #fromJson} reads. Settings that are at their defaults are left
   * out.
   */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    tools.forEach(json.putArray("tools")::add);
    connectors.forEach(json.putArray("connectors")::add);
    ObjectNode byTool = json.putObject("overrides");
    overrides.forEach((tool, override) -> byTool.set(tool, override.toJson()));
    if (mode != Mode.LIST) {
      json.put("mode", mode.jsonName());
    }
    if (!pinned.isEmpty()) {
      pinned.forEach(json.putArray("pinned")::add);
    }
    maxResultChars.ifPresent(chars -> json.put("maxResultChars", chars));
    if (approve != Approve.NONE) {
      json.put("approve", approve.jsonName());
    }
    if (asksCaller) {
      json.put("askCaller", true);
    }
    rate().ifPresent(limit -> json.put("rate", limit.toString()));
    return json;
  }

  /**
   * Reads an object with any of {@code tools}, {@code connectors}, {@code overrides}, {@code mode},
   * {@code pinned}, {@code maxResultChars}, {@code approve}, {@code askCaller} and {@code rate}.
   *
   * @throws DefinitionException for any other field, since that may be a guard
   */
  public static Toolset fromJson(String name, JsonNode json) {
    Configuration fields =
        new Configuration("", "", json)
            .allowOnly(
                "tools",
                "connectors",
                "overrides",
                "mode",
                "pinned",
                "maxResultChars",
                "approve",
                "askCaller",
                "rate");
    Builder toolset = builder(name).pin(fields.strings("pinned"));
    toolset.tools.addAll(fields.strings("tools"));
    toolset.connectors.addAll(fields.strings("connectors"));
    Nodes.forEach(
        json.path("overrides"),
        (tool, override) -> toolset.override(tool, ToolOverride.fromJson(override)));
    fields.optionalString("mode").map(Mode::fromJsonName).ifPresent(toolset::mode);
    fields.optionalInt("maxResultChars", 0, Integer.MAX_VALUE).ifPresent(toolset::maxResultChars);
    fields.optionalString("approve").map(Approve::fromJsonName).ifPresent(toolset::approve);
    fields.optionalBoolean("askCaller").ifPresent(toolset::askCaller);
    fields.optionalString("rate").map(Rate::parse).ifPresent(toolset::rate);
    return toolset.build();
  }

  /** Returns a builder that starts from this toolset. */
  public Builder toBuilder() {
    Builder builder = new Builder(name);
    builder.mode(mode).pin(pinned).approve(approve).askCaller(asksCaller).rate(rate);
    builder.maxResultChars = maxResultChars;
    builder.tools.addAll(tools);
    builder.connectors.addAll(connectors);
    builder.overrides.putAll(overrides);
    return builder;
  }

  /** Returns whether a tool is a member, by its name or through its connector if it has one. */
  public boolean includes(String tool, @Nullable String connector) {
    return tools.contains(tool) || (connector != null && connectors.contains(connector));
  }

  /** Returns the names of the arguments that are fixed for a tool. */
  public Set<String> fixedIn(String tool) {
    ToolOverride override = overrides.get(tool);
    return override == null ? Set.of() : override.fixedNames();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Toolset that
        && name.equals(that.name)
        && mode == that.mode
        && approve == that.approve
        && asksCaller == that.asksCaller
        && Objects.equals(rate, that.rate)
        && pinned.equals(that.pinned)
        && maxResultChars.equals(that.maxResultChars)
        && tools.equals(that.tools)
        && connectors.equals(that.connectors)
        && overrides.equals(that.overrides);
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, tools, connectors, overrides);
  }

  @Override
  public String toString() {
    return "Toolset[" + name + ", tools=" + tools + ", connectors=" + connectors + "]";
  }

  /** Builds a {@link Toolset}. Its members are checked when it is put in a rack. */
  public static final class Builder {
    private final String name;
    private final NavigableSet<String> tools = new TreeSet<>();
    private final NavigableSet<String> connectors = new TreeSet<>();
    private final NavigableMap<String, ToolOverride> overrides = new TreeMap<>();

    private Mode mode = Mode.LIST;
    private Approve approve = Approve.NONE;
    private boolean asksCaller;
    private @Nullable Rate rate;
    private List<String> pinned = List.of();
    private OptionalInt maxResultChars = OptionalInt.empty();

    private Builder(String name) {
      this.name = name;
    }

    /** Adds tools. */
    public Builder add(String... tools) {
      this.tools.addAll(List.of(tools));
      return this;
    }

    /** Removes tools, with their overrides and pins. */
    public Builder remove(String... tools) {
      for (String tool : tools) {
        this.tools.remove(tool);
        overrides.remove(tool);
      }
      pinned = pinned.stream().filter(tool -> !List.of(tools).contains(tool)).toList();
      return this;
    }

    /** Adds a whole connector. */
    public Builder addConnector(String slug) {
      connectors.add(slug);
      return this;
    }

    /** Removes a whole connector. */
    public Builder removeConnector(String slug) {
      connectors.remove(slug);
      return this;
    }

    /** Sets a member's override, in place of any earlier one. */
    public Builder override(String tool, ToolOverride override) {
      overrides.put(tool, requireNonNull(override, "override"));
      return this;
    }

    /** Removes a member's override. */
    public Builder removeOverride(String tool) {
      overrides.remove(tool);
      return this;
    }

    /** Sets how its views offer its tools. */
    public Builder mode(Mode mode) {
      this.mode = requireNonNull(mode, "mode");
      return this;
    }

    /** Sets the members that are listed in every mode, in place of any earlier ones. */
    public Builder pin(Collection<String> tools) {
      this.pinned = List.copyOf(tools);
      return this;
    }

    /** Like {@link #pin(Collection)}. */
    public Builder pin(String... tools) {
      return pin(List.of(tools));
    }

    /**
     * Sets the {@linkplain ToolView#withMaxResultChars budget for a result}.
     *
     * @throws DefinitionException unless it is 0 or at least 1,000
     */
    public Builder maxResultChars(int chars) {
      if (chars != 0 && chars < LEAST_RESULT_CHARS) {
        throw new DefinitionException("maxResultChars must be at least 1000, or 0 for no budget.");
      }
      this.maxResultChars = OptionalInt.of(chars);
      return this;
    }

    /** Sets which calls wait for a person's approval. */
    public Builder approve(Approve approve) {
      this.approve = requireNonNull(approve, "approve");
      return this;
    }

    /** Sets whether a caller's own user may approve its calls. By default only the host can. */
    public Builder askCaller(boolean ask) {
      this.asksCaller = ask;
      return this;
    }

    /** Sets how often each caller may call or, given null, lifts the limit. */
    public Builder rate(@Nullable Rate rate) {
      this.rate = rate;
      return this;
    }

    /** Returns the toolset. */
    public Toolset build() {
      return new Toolset(this);
    }
  }
}
