package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The tools of a rack. Thread-safe; see {@link Toolrack} for what every change promises. */
public final class Tools {
  private final Catalog catalog;
  private final Installer installer;

  Tools(Catalog catalog, Installer installer) {
    this.catalog = catalog;
    this.installer = installer;
  }

  /**
   * Adds a tool that a {@link Target} runs.
   *
   * @throws DuplicateNameException if its name is taken
   */
  public void register(Tool tool) {
    registerAll(List.of(tool));
  }

  /** Adds a tool without a {@code type}, which the handler runs. It is never stored. */
  public void register(Tool tool, ToolHandler handler) {
    Installed installed = installer.install(tool, null, requireNonNull(handler, "handler"));
    catalog.changeLocally(draft -> draft.addTool(installed));
  }

  /**
   * Adds a tool without a {@code type}, which is a function of a record. It is never stored.
   *
   * @param tool gets {@link InputSchema#of(Class) the record's schema}, with {@code null} as the
   *     default of each optional component, unless it has one
   */
  public <R extends Record> void register(Tool tool, Class<R> type, ToolFunction<R> function) {
    register(withSchema(tool, type), handler(type, function));
  }

  private static Tool withSchema(Tool tool, Class<? extends Record> type) {
    return tool.inputSchema().equals(InputSchema.empty())
        ? tool.toBuilder().inputSchema(InputSchema.of(type, true)).build()
        : tool;
  }

  private static <R extends Record> ToolHandler handler(Class<R> type, ToolFunction<R> function) {
    requireNonNull(function, "function");
    return call -> ToolResult.of(function.apply(call.argumentsAs(type)));
  }

  /** Adds several tools as one change: all of them, or none. */
  public void registerAll(Collection<Tool> tools) {
    List<Installed> installed = install(tools);
    catalog.change(draft -> installed.forEach(draft::addTool));
  }

  /**
   * Registers or replaces each of several tools, as one change. This is what an application runs at
   * start-up when its store outlives it.
   */
  public void putAll(Collection<Tool> tools) {
    List<Installed> installed = install(tools);
    catalog.change(draft -> installed.forEach(tool -> put(draft, tool)));
  }

  private List<Installed> install(Collection<Tool> tools) {
    Connector.requireDistinctNames(tools);
    return tools.stream().map(tool -> installer.install(tool, null, null)).toList();
  }

  /**
   * Replaces the tool of the same name, which keeps its connector, toolsets and overrides.
   *
   * @throws UnknownNameException if there is no such tool
   * @throws DefinitionException if a toolset fixes an argument that the new tool does not take
   */
  public void replace(Tool tool) {
    replaceWith(installer.install(tool, null, null));
  }

  /** Like {@link #replace(Tool)}, with a tool that the handler runs. */
  public void replace(Tool tool, ToolHandler handler) {
    replaceWith(installer.install(tool, null, requireNonNull(handler, "handler")));
  }

  /** Like {@link #replace(Tool)}, with a tool that is a function of a record. */
  public <R extends Record> void replace(Tool tool, Class<R> type, ToolFunction<R> function) {
    replace(withSchema(tool, type), handler(type, function));
  }

  private void replaceWith(Installed tool) {
    catalog.change(
        draft -> {
          draft.requireTool(tool.tool().name());
          put(draft, tool);
        });
  }

  private static void put(Draft draft, Installed tool) {
    Installed old = draft.tools().get(tool.tool().name());
    draft.setTool(tool.tool().name(), old == null ? tool : tool.inConnector(old.connector()));
  }

  /**
   * Offers a tool again, unless its connector is disabled.
   *
   * @throws UnknownNameException if there is no such tool
   */
  public void enable(String name) {
    catalog.change(draft -> draft.setTool(name, draft.requireTool(name).withEnabled(true)));
  }

  /**
   * Stops offering a tool. A call to it then ends in {@link Verdict#DISABLED}.
   *
   * @throws UnknownNameException if there is no such tool
   */
  public void disable(String name) {
    catalog.change(draft -> draft.setTool(name, draft.requireTool(name).withEnabled(false)));
  }

  /** Removes a tool from the rack, its connector and its toolsets. Returns whether it was there. */
  public boolean remove(String name) {
    return catalog.changeIf(
        draft -> {
          boolean present = draft.tools().get(name) != null;
          draft.removeTools(List.of(name));
          return present;
        });
  }

  /** Returns the tool with this registered name. */
  public Optional<Tool> get(String name) {
    return Optional.ofNullable(catalog.snapshot().tools().get(name)).map(Installed::tool);
  }

  /** Returns the slug of the connector that a tool belongs to. */
  public Optional<String> connectorOf(String name) {
    return Optional.ofNullable(catalog.snapshot().tools().get(name)).map(Installed::connector);
  }

  /** Returns every tool, disabled ones too, ordered by name. */
  public List<Tool> list() {
    return where(tool -> true);
  }

  /** Returns the tools of one connector, ordered by name. */
  public List<Tool> inConnector(String slug) {
    return where(tool -> slug.equals(tool.connector()));
  }

  /** Returns the tools that have a tag, ordered by name. */
  public List<Tool> withTag(String tag) {
    return where(tool -> tool.tool().tags().contains(tag));
  }

  /** Returns the tools whose name, tags or description have any of the words, best match first. */
  public List<Tool> search(String words) {
    return Search.rank(list(), words);
  }

  /** Returns advice on every registered tool, ordered by tool. Well-written tools get none. */
  public List<Finding> lint() {
    return list().stream().flatMap(tool -> lint(tool).stream()).toList();
  }

  /**
   * Returns advice on a definition, which need not be registered. Its configuration is looked at if
   * its target is installed.
   */
  public List<Finding> lint(Tool tool) {
    List<Finding> findings = new ArrayList<>(Lint.check(tool));
    tool.type()
        .map(installer.settings().targets()::get)
        .ifPresent(target -> findings.addAll(target.lint(tool)));
    return List.copyOf(findings);
  }

  private List<Tool> where(Predicate<Installed> test) {
    return catalog.snapshot().tools().sorted().values().stream()
        .filter(test)
        .map(Installed::tool)
        .toList();
  }
}
