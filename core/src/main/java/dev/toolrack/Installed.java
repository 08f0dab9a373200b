package dev.toolrack;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A tool in the catalog, with the means to run it. */
final class Installed {
  private final Tool tool;
  private final @Nullable String connector;
  private final @Nullable Target target;
  private volatile @Nullable ToolHandler handler;
  private final Offer plain;

  /**
   * Takes a handler, or a target that binds one on first use, or neither for a stored tool whose
   * target this process lacks.
   */
  Installed(
      Tool tool,
      @Nullable String connector,
      @Nullable Target target,
      @Nullable ToolHandler handler) {
    this.tool = tool;
    this.connector = connector;
    this.target = target;
    this.handler = handler;
    this.plain = Offer.plain(this, tool);
  }

  Tool tool() {
    return tool;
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

  Installed withEnabled(boolean enabled) {
    return new Installed(tool.toBuilder().enabled(enabled).build(), connector, target, handler);
  }

  Installed inConnector(@Nullable String slug) {
    return new Installed(tool, slug, target, handler);
  }
}
