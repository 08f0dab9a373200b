package dev.toolrack;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The tools of a rack. Thread-safe; see {@link Toolrack} for what every change promises. */
public interface Tools {
  /**
   * Adds a tool that a {@link Target} runs.
   *
   * @throws DuplicateNameException if its name is taken
   */
  void register(Tool tool);

  /**
   * Adds a tool without a {@code type}, which the handler runs. It is never stored. If another node
   * or an earlier run has stored a tool of that name, this one hides it in this process.
   */
  void register(Tool tool, ToolHandler handler);

  /**
   * Adds a tool without a {@code type}, which is a function of a record. It is never stored.
   *
   * @param tool gets {@link InputSchema#of(Class) the record's schema}, with {@code null} as the
   *     default of each optional component, unless it has one
   */
  <R extends Record> void register(Tool tool, Class<R> type, ToolFunction<R> function);

  /**
   * Adds a tool for each of an object's methods that has {@link ToolMethod}: all of them, or none.
   * They are never stored. The object may be a proxy, through which they are then called.
   *
   * @return the tools, ordered by their methods' names
   * @throws DefinitionException if it has no such method, or one whose schema cannot be derived
   */
  List<Tool> registerMethods(Object target);

  /** Registers Java tools with their handlers, all of them or none. */
  void registerAll(Map<Tool, ToolHandler> tools);

  /** Adds several tools as one change: all of them, or none. */
  void registerAll(Collection<Tool> tools);

  /**
   * Registers or replaces each of several tools, as one change. This is what an application runs at
   * start-up when its store outlives it.
   */
  void putAll(Collection<Tool> tools);

  /**
   * Replaces the tool of the same name, which keeps its connector, toolsets and overrides, and an
   * operator's switch. A Java tool only hides a stored one, which other nodes go on using.
   *
   * @throws UnknownNameException if there is no such tool
   * @throws DefinitionException if a toolset fixes an argument that the new tool does not take
   */
  void replace(Tool tool);

  /** Like {@link #replace(Tool)}, with a tool that the handler runs. */
  void replace(Tool tool, ToolHandler handler);

  /** Like {@link #replace(Tool)}, with a tool that is a function of a record. */
  <R extends Record> void replace(Tool tool, Class<R> type, ToolFunction<R> function);

  /**
   * Offers a tool again, unless its connector is disabled. This lifts a {@link #disable}, also from
   * a tool that is away. If the definition itself is not enabled, this outranks it from now on.
   *
   * @throws UnknownNameException if there is no such tool
   */
  void enable(String name);

  /**
   * Stops offering a tool, on every node. A call to it then ends in {@link Verdict#DISABLED}. Only
   * {@link #enable} lifts this: it holds through a replacement, a removal and a restart.
   *
   * @throws UnknownNameException if there is no such tool
   */
  void disable(String name);

  /**
   * Removes a tool from the rack, its connector and its toolsets. Returns whether it was there.
   *
   * <p>Its switch and its fixed arguments stay, and hold again if it comes back. If it is a Java
   * tool that hid a stored one, the stored tool takes its place.
   */
  boolean remove(String name);

  /** Returns the tool with this registered name. */
  Optional<Tool> get(String name);

  /** Returns the slug of the connector that a tool belongs to. */
  Optional<String> connectorOf(String name);

  /** Returns every tool, disabled ones too, ordered by name. */
  List<Tool> list();

  /** Returns the tools of one connector, ordered by name. */
  List<Tool> inConnector(String slug);

  /** Returns the tools that have a tag, ordered by name. */
  List<Tool> withTag(String tag);

  /** Returns the tools that fit some words, the best first, as {@link ToolView#search} does. */
  List<Tool> search(String words);

  /** Returns advice on every registered tool, ordered by tool. Well-written tools get none. */
  List<Finding> lint();

  /**
   * Returns advice on a definition, which need not be registered. Its configuration is looked at if
   * its target is installed.
   */
  List<Finding> lint(Tool tool);
}
