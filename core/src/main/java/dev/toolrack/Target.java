package dev.toolrack;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs every tool of one {@code type}. Install it with {@link Toolrack.Builder#target}; the rack
 * closes it. Implementations must be thread-safe.
 */
public interface Target extends AutoCloseable {
  /** Returns the {@code type} of the definitions that this target runs, such as {@code http}. */
  String type();

  /**
   * Checks the tool's configuration and compiles it, so that a call has nothing left to parse.
   *
   * <p>This runs when the tool is registered, and on the first call of a tool that came from a
   * store. The handler is dropped without notice when the tool is replaced or removed, so whatever
   * needs closing belongs to the target.
   *
   * @throws DefinitionException if the configuration is wrong; see {@link Configuration}
   */
  ToolHandler bind(Tool tool);

  /**
   * Returns what a call may do if its definition does not say. It must be quick, and must not
   * throw, whatever the configuration holds.
   */
  default SideEffect defaultSideEffect(Tool tool) {
    return SideEffect.NON_IDEMPOTENT_WRITE;
  }

  /**
   * Returns advice on a configuration that works but is probably not what its author wants.
   *
   * @throws DefinitionException if {@link #bind} would
   */
  default List<Finding> lint(Tool tool) {
    return List.of();
  }

  /**
   * Returns where a tool sends each secret that it names, such as {@code https://api.example.com},
   * so that a replacement cannot send one elsewhere unnoticed. It must be quick and must not throw.
   */
  default Map<String, Set<String>> secretDestinations(Tool tool) {
    return Map.of();
  }

  /**
   * Returns the registered names of the tools that this one may call through {@link
   * ToolCall#callTool}. The rack gives it the strongest of their side effects, and lets it call no
   * other. It must be quick and must not throw.
   */
  default Set<String> toolsCalledBy(Tool tool) {
    return Set.of();
  }

  /**
   * Returns what runs the JavaScript of {@link Mode#CODE}, which is in the argument {@code code}.
   * The rack uses the first of its targets that has one.
   */
  default Optional<ToolHandler> codeRunner() {
    return Optional.empty();
  }

  /**
   * Returns whether a tenant may define tools of this type, unless the host says otherwise. Answer
   * true only if no definition can reach the host's data, or a host outside {@link
   * ToolCall#tenantLimits()}.
   */
  default boolean isSafeForTenants() {
    return false;
  }

  /** Releases what the target holds. */
  @Override
  default void close() {}
}
