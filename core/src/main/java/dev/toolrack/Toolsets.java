package dev.toolrack;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The toolsets of a rack. Thread-safe; see {@link Toolrack} for what every change promises.
 *
 * <p>A change throws {@link UnknownNameException} if it names something that the rack lacks, and
 * {@link DuplicateNameException} if a client would see two tools under one name.
 */
public interface Toolsets {
  /** Adds tools to a toolset, which is created if it is new. */
  void add(String toolset, String... tools);

  /**
   * Adds a tool with its override as one change, so that no client sees it without its fixed
   * arguments. The toolset is created if it is new.
   */
  void add(String toolset, String tool, ToolOverride override);

  /** Adds a whole connector, with the tools it gains later. The toolset is created if it is new. */
  void addConnector(String toolset, String slug);

  /**
   * Takes tools, with their overrides, out of a toolset. That includes the override of a tool which
   * is away.
   *
   * @throws DefinitionException if one would stay a member through its connector
   */
  void removeTools(String toolset, String... tools);

  /** Takes a whole connector out of a toolset. Tools that were also added by name stay. */
  void removeConnector(String toolset, String slug);

  /**
   * Sets how a toolset presents one of its members, in place of any earlier override.
   *
   * @param tool the member's registered name
   * @throws DefinitionException if the override names a parameter that the tool lacks, or fixes one
   *     at a value that fails its schema
   */
  void override(String toolset, String tool, ToolOverride override);

  /** Presents a member as it was registered again. */
  void removeOverride(String toolset, String tool);

  /** Creates or replaces a whole toolset as one change. */
  void put(Toolset toolset);

  /**
   * Changes a toolset as one change to its latest state, such as {@code set ->
   * set.mode(Mode.SEARCH)}.
   *
   * @param edit may run more than once
   */
  void configure(String toolset, Consumer<Toolset.Builder> edit);

  /** Removes a toolset, whose views become empty. Its tools stay. Returns whether it was there. */
  boolean remove(String toolset);

  /** Returns a toolset. */
  Optional<Toolset> get(String name);

  /**
   * Returns what tells a toolset from any earlier or later one of the same name. It stays through
   * every change but a removal. Whatever grants access to a toolset should keep it beside the name.
   */
  Optional<String> idOf(String name);

  /** Returns every toolset, ordered by name. */
  List<Toolset> list();
}
