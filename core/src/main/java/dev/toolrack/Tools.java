package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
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

  /**
   * Adds a tool without a {@code type}, which the handler runs. It is never stored. If another node
   * or an earlier run has stored a tool of that name, this one hides it in this process.
   */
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
    register(withSchema(tool, type), handler(tool, type, function));
  }

  /**
   * Binding is the judge of a derived format, since a Java type reads more forms than JSON Schema.
   */
  private static Tool withSchema(Tool tool, Class<? extends Record> type) {
    return tool.inputSchema().equals(InputSchema.empty())
        ? tool.toBuilder().inputSchema(InputSchema.of(type, true)).checkFormats(false).build()
        : tool;
  }

  private static <R extends Record> ToolHandler handler(
      Tool tool, Class<R> type, ToolFunction<R> function) {
    requireNonNull(function, "function");
    Consumer<JsonNode> refuseDropped = ArgumentBinding.guardAgainstDrops(tool, type);
    return call -> {
      refuseDropped.accept(call.arguments());
      return ToolResult.of(function.apply(call.argumentsAs(type)));
    };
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
   * Replaces the tool of the same name, which keeps its connector, toolsets and overrides, and an
   * operator's switch. A Java tool only hides a stored one, which other nodes go on using.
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
    replace(withSchema(tool, type), handler(tool, type, function));
  }

  private void replaceWith(Installed tool) {
    catalog.change(
        draft -> {
          String name = tool.name();
          if (!draft.isUnreadable(StoredForm.TOOL, name)) {
            draft.requireTool(name);
          }
          if (!tool.isLocal() && draft.local(name) != null && draft.stored(name) != null) {
            throw new DuplicateNameException(
                DefinitionException.subject("tool", name)
                    + "is a Java tool here, and storing its replacement would overwrite the stored tool that it hides. Remove the Java tool first.");
          }
          put(draft, tool);
        });
  }

  private static void put(Draft draft, Installed tool) {
    String name = tool.name();
    Installed old =
        (tool.isLocal() || draft.stored(name) == null)
            ? draft.tools().get(name)
            : draft.stored(name);
    Unreadable unreadable = draft.base().unreadable().get(Unreadable.key(StoredForm.TOOL, name));
    draft.setLocal(name, null);
    draft.setTool(
        tool.inConnector(
            old != null ? old.connector() : unreadable != null ? unreadable.connector() : null));
  }

  /**
   * Offers a tool again, unless its connector is disabled. This lifts a {@link #disable}, also from
   * a tool that is away. If the definition itself is not enabled, this outranks it from now on.
   *
   * @throws UnknownNameException if there is no such tool
   */
  public void enable(String name) {
    catalog.change(
        draft -> {
          boolean isAway =
              draft.tools().get(name) == null && draft.base().switches().isToolOff(name);
          draft.switchTool(
              name, (isAway || draft.requireTool(name).definition().isEnabled()) ? null : true);
        });
  }

  /**
   * Stops offering a tool, on every node. A call to it then ends in {@link Verdict#DISABLED}. Only
   * {@link #enable} lifts this: it holds through a replacement, a removal and a restart.
   *
   * @throws UnknownNameException if there is no such tool
   */
  public void disable(String name) {
    catalog.change(draft -> draft.switchTool(draft.requireTool(name).name(), false));
  }

  /**
   * Removes a tool from the rack, its connector and its toolsets. Returns whether it was there.
   *
   * <p>Its switch and its fixed arguments stay, and hold again if it comes back. If it is a Java
   * tool that hid a stored one, the stored tool takes its place.
   */
  public boolean remove(String name) {
    return catalog.changeIf(
        draft -> {
          Installed tool = draft.tools().get(name);
          if (tool == null && !draft.isUnreadable(StoredForm.TOOL, name)) {
            return false;
          }
          if (tool != null && tool.isLocal()) {
            draft.setLocal(name, null);
          } else {
            draft.setStored(name, null);
          }
          draft.dismiss(List.of(name));
          String slug = tool == null ? null : tool.connector();
          ConnectorState connector = slug == null ? null : draft.base().connectors().get(slug);
          if (slug != null && connector != null && draft.base().isGuarded(name)) {
            draft.setConnector(slug, connector.withOtherTool(name));
          }
          return true;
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
