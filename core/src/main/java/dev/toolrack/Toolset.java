package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What one kind of client is offered: chosen tools, whole connectors, and overrides. Immutable,
 * with value equality. Tools are always named here as they were registered.
 */
public final class Toolset {
  private final String name;
  private final Set<String> tools;
  private final Set<String> connectors;
  private final Map<String, ToolOverride> overrides;

  private Toolset(Builder builder) {
    name = builder.name;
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

  /** Returns a builder that starts from this toolset. */
  public Builder toBuilder() {
    Builder builder = new Builder(name);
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

    private Builder(String name) {
      this.name = name;
    }

    /** Adds tools. */
    public Builder add(String... tools) {
      this.tools.addAll(List.of(tools));
      return this;
    }

    /** Removes tools and their overrides. */
    public Builder remove(String... tools) {
      for (String tool : tools) {
        this.tools.remove(tool);
        overrides.remove(tool);
      }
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

    /** Returns the toolset. */
    public Toolset build() {
      return new Toolset(this);
    }
  }
}
