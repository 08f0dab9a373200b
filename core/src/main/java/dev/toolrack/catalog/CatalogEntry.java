package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.SideEffect;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.Toolset;
import dev.toolrack.schema.CompiledSchema;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A tool in the catalog, with the means to run it. */
public final class CatalogEntry {
  private final Tool definition;
  private final Tool tool;
  private final @Nullable String connector;
  private final @Nullable Target target;
  private volatile @Nullable ToolHandler handler;
  private volatile @Nullable CompiledSchema rules;
  private final boolean loaded;
  private final Set<String> callees;
  private final OfferedTool plain;

  private CatalogEntry(
      Tool definition,
      Tool tool,
      @Nullable String connector,
      @Nullable Target target,
      @Nullable ToolHandler handler,
      boolean loaded) {
    this.definition = definition;
    this.tool = tool;
    this.callees = target == null ? Set.of() : Set.copyOf(target.toolsCalledBy(definition));
    this.connector = connector;
    this.target = target;
    this.handler = handler;
    this.loaded = loaded;
    this.plain = OfferedTool.plain(this, tool);
  }

  /** Returns a tool that this rack was given. A Java tool has no target. */
  static CatalogEntry registered(
      Tool tool, @Nullable String connector, @Nullable Target target, ToolHandler handler) {
    return new CatalogEntry(tool, tool, connector, target, handler, false);
  }

  /** Returns a tool of the rack's own, which is in no catalog. */
  public static OfferedTool builtIn(Tool tool, ToolHandler handler) {
    return registered(tool, null, null, handler).plain();
  }

  /** Returns a tool from the store, which is bound on first use if this process has its target. */
  static CatalogEntry loaded(Tool tool, @Nullable String connector, @Nullable Target target) {
    Tool known = target == null ? tool : tool.withDefaultsOf(target);
    return new CatalogEntry(known, known, connector, target, null, true);
  }

  public String name() {
    return tool.name();
  }

  /** Returns the tool as its author defined it. */
  public Tool definition() {
    return definition;
  }

  /**
   * Returns the tool with an operator's switch, and the side effects of the tools that it calls.
   */
  public Tool tool() {
    return tool;
  }

  /** Returns whether it came from another process or an earlier run. */
  boolean isLoaded() {
    return loaded;
  }

  public @Nullable String connector() {
    return connector;
  }

  /** Returns the tool as a view without overrides offers it. */
  OfferedTool plain() {
    return plain;
  }

  /** A Java handler lives only in its process, so its tool is never stored. */
  boolean isLocal() {
    return tool.type().isEmpty();
  }

  public @Nullable Target target() {
    return target;
  }

  boolean isRunnable() {
    return target != null || handler != null;
  }

  /** Returns the schema by which a call is judged. Most tools of a large catalog never need it. */
  public CompiledSchema rules() {
    CompiledSchema compiled = rules;
    if (compiled == null) {
      compiled = CompiledSchema.compile(tool.inputSchema().toTree(), tool.checksFormats());
      rules = compiled;
    }
    return compiled;
  }

  boolean isIn(Toolset toolset) {
    return toolset.includes(name(), connector);
  }

  public ToolHandler handler() {
    ToolHandler bound = handler;
    if (bound == null) {
      // Two first calls may both bind. That wastes less than making one wait uninterruptibly.
      bound = requireNonNull(target).bind(tool);
      handler = bound;
    }
    return bound;
  }

  /** Applies an operator's switch, or given none the definition's own. */
  CatalogEntry switched(@Nullable Boolean on) {
    boolean enabled = on == null ? definition.isEnabled() : on;
    return enabled == tool.isEnabled()
        ? this
        : new CatalogEntry(
            definition,
            tool.toBuilder().enabled(enabled).build(),
            connector,
            target,
            handler,
            loaded);
  }

  CatalogEntry inConnector(@Nullable String slug) {
    return new CatalogEntry(definition, tool, slug, target, handler, loaded);
  }

  /** Returns the names of the tools that its definition lets it call. */
  public Set<String> callees() {
    return callees;
  }

  CatalogEntry withSideEffect(SideEffect effect) {
    return effect == tool.sideEffect()
        ? this
        : new CatalogEntry(
            definition,
            tool.toBuilder().sideEffect(effect).build(),
            connector,
            target,
            handler,
            loaded);
  }
}
