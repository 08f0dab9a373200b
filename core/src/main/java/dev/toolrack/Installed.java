package dev.toolrack;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A tool in the catalog, with the means to run it. */
final class Installed {
  private final Tool definition;
  private final Tool tool;
  private final @Nullable String connector;
  private final @Nullable Target target;
  private volatile @Nullable ToolHandler handler;
  private final boolean loaded;
  private final Offer plain;

  private Installed(
      Tool definition,
      boolean enabled,
      @Nullable String connector,
      @Nullable Target target,
      @Nullable ToolHandler handler,
      boolean loaded) {
    this.definition = definition;
    this.tool =
        enabled == definition.isEnabled()
            ? definition
            : definition.toBuilder().enabled(enabled).build();
    this.connector = connector;
    this.target = target;
    this.handler = handler;
    this.loaded = loaded;
    this.plain = Offer.plain(this, tool);
  }

  /** Returns a tool that this rack was given. A Java tool has no target. */
  static Installed registered(
      Tool tool, @Nullable String connector, @Nullable Target target, ToolHandler handler) {
    return new Installed(tool, tool.isEnabled(), connector, target, handler, false);
  }

  /** Returns a tool from the store, which is bound on first use if this process has its target. */
  static Installed loaded(Tool tool, @Nullable String connector, @Nullable Target target) {
    return new Installed(tool, tool.isEnabled(), connector, target, null, true);
  }

  String name() {
    return tool.name();
  }

  /** Returns the tool as its author defined it. */
  Tool definition() {
    return definition;
  }

  /** Returns the tool with an operator's switch applied. */
  Tool tool() {
    return tool;
  }

  /** Returns whether it came from another process or an earlier run. */
  boolean isLoaded() {
    return loaded;
  }

  @Nullable String connector() {
    return connector;
  }

  /** Returns the tool as a view without overrides offers it. */
  Offer plain() {
    return plain;
  }

  /** A Java handler lives only in its process, so its tool is never stored. */
  boolean isLocal() {
    return tool.type().isEmpty();
  }

  boolean isRunnable() {
    return target != null || handler != null;
  }

  ToolHandler handler() {
    ToolHandler bound = handler;
    if (bound == null) {
      // Two first calls may both bind. That wastes less than making one wait uninterruptibly.
      bound = requireNonNull(target).bind(tool);
      handler = bound;
    }
    return bound;
  }

  /** Applies an operator's switch, or given none the definition's own. */
  Installed switched(@Nullable Boolean on) {
    boolean enabled = on == null ? definition.isEnabled() : on;
    return enabled == tool.isEnabled()
        ? this
        : new Installed(definition, enabled, connector, target, handler, loaded);
  }

  Installed inConnector(@Nullable String slug) {
    return new Installed(definition, tool.isEnabled(), slug, target, handler, loaded);
  }
}
