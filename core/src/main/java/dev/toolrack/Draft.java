package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The next snapshot while it is being made, and the entries that make the same change in a store.
 * Every setter takes null to remove. Dropping a draft undoes everything.
 */
final class Draft {
  private final Snapshot base;
  private NameMap<Installed> tools;
  private NameMap<Installed> shadowed;
  private NameMap<ConnectorState> connectors;
  private SecretTable secrets;
  private NameMap<String> records;
  private final Map<String, @Nullable Toolset> changedToolsets = new HashMap<>();
  private final Set<String> changedTools = new HashSet<>();

  /** Lazy, because a draft that replays the store's own entries never needs them written. */
  private final Map<List<String>, Supplier<Store.Entry>> entries = new LinkedHashMap<>();

  Draft(Snapshot base) {
    this.base = base;
    tools = base.tools();
    shadowed = base.shadowed();
    connectors = base.connectors();
    secrets = base.secrets();
    records = base.records();
  }

  Snapshot base() {
    return base;
  }

  NameMap<Installed> tools() {
    return tools;
  }

  Installed requireTool(String name) {
    return require("tool", name, tools);
  }

  ConnectorState requireConnector(String slug) {
    return require("connector", slug, connectors);
  }

  static <V> V require(String kind, String name, NameMap<V> all) {
    V found = all.get(name);
    if (found == null) {
      throw new UnknownNameException(kind, name, all.sorted().keySet());
    }
    return found;
  }

  /** Adds a tool whose name must be free. */
  void addTool(Installed tool) {
    String name = tool.tool().name();
    Installed holder = tools.get(name);
    if (holder != null) {
      String owner = holder.connector() == null ? "" : " by the connector " + holder.connector();
      throw new DuplicateNameException(
          DefinitionException.subject("tool", name)
              + "name is already taken"
              + owner
              + ". Choose another, or replace that tool.");
    }
    setTool(name, tool);
  }

  /** Sets the tool that this process has under a name, and stores it unless it is a Java tool. */
  void setTool(String name, @Nullable Installed tool) {
    Installed old = tools.get(name);
    Installed hidden = shadowed.get(name);
    if (tool != null && !tool.isLocal()) {
      shadowed = shadowed.with(name, null);
      write(StoredForm.TOOL, name, tool, StoredForm::write);
    } else if (old != null && !old.isLocal()) {
      write(StoredForm.TOOL, name, (Installed) null, StoredForm::write);
    } else if (tool == null && hidden != null) {
      shadowed = shadowed.with(name, null);
      setTool(name, hidden);
      return;
    }
    tools = tools.with(name, tool);
    changedTools.add(name);
  }

  /** Sets a tool as the store has it. A Java tool of the same name stays in front of it. */
  void setStoredTool(String name, @Nullable Installed tool) {
    Installed old = tools.get(name);
    if (old != null && old.isLocal()) {
      shadowed = shadowed.with(name, tool);
    } else {
      setTool(name, tool);
    }
  }

  /** Removes tools, and takes them and their overrides out of every toolset. */
  void removeTools(Collection<String> names) {
    if (names.isEmpty()) {
      return;
    }
    names.forEach(name -> setTool(name, null));
    editEveryToolset(toolset -> names.forEach(toolset::remove));
  }

  void editEveryToolset(Consumer<Toolset.Builder> edit) {
    for (String name : base.toolsets().sorted().keySet()) {
      Toolset toolset = requireNonNull(toolset(name));
      Toolset.Builder edited = toolset.toBuilder();
      edit.accept(edited);
      if (!edited.build().equals(toolset)) {
        setToolset(name, edited.build());
      }
    }
  }

  /** Returns the names of a connector's tools. */
  Set<String> toolsOf(String slug) {
    Set<String> names = new TreeSet<>();
    tools.forEach(
        (name, tool) -> {
          if (slug.equals(tool.connector())) {
            names.add(name);
          }
        });
    return names;
  }

  void setConnector(String slug, @Nullable ConnectorState connector) {
    connectors = connectors.with(slug, connector);
    changedTools.addAll(toolsOf(slug));
    write(StoredForm.CONNECTOR, slug, connector, StoredForm::write);
  }

  @Nullable Toolset toolset(String name) {
    ToolsetState state = base.toolsets().get(name);
    return changedToolsets.getOrDefault(name, state == null ? null : state.toolset());
  }

  void setToolset(String name, @Nullable Toolset toolset) {
    changedToolsets.put(name, toolset);
    write(StoredForm.TOOLSET, name, toolset, StoredForm::write);
  }

  void setSecret(String name, @Nullable Secret secret) {
    secrets = secrets.with(name, secret);
    write(Store.SECRET, name, secret, StoredForm::write);
  }

  void setRecord(String kind, String key, @Nullable String value) {
    records = records.with(kind + "/" + key, value);
    write(StoredForm.RECORD + kind, key, value, text -> text);
  }

  private <T> void write(String kind, String key, @Nullable T value, Function<T, String> form) {
    entries.put(
        List.of(kind, key),
        () -> new Store.Entry(kind, key, value == null ? null : form.apply(value)));
  }

  List<Store.Entry> entries() {
    return entries.values().stream().map(Supplier::get).toList();
  }

  /** Returns the names of the tools that a view may now offer differently. */
  Set<String> changedTools() {
    return changedTools;
  }

  /**
   * Returns the snapshot.
   *
   * @param strict whether to refuse a change that gives a toolset a new problem; what another
   *     process has already stored cannot be refused, so then the problem is kept as a warning
   */
  Snapshot finish(boolean strict) {
    Map<String, @Nullable Toolset> stale = new TreeMap<>(changedToolsets);
    base.toolsets()
        .forEach(
            (name, state) -> {
              if (!stale.containsKey(name) && hasChangedMember(state.toolset())) {
                stale.put(name, state.toolset());
              }
            });
    NameMap<ToolsetState> toolsets = base.toolsets();
    for (Map.Entry<String, @Nullable Toolset> entry : stale.entrySet()) {
      Toolset toolset = entry.getValue();
      ToolsetState old = toolsets.get(entry.getKey());
      ToolsetState state = toolset == null ? null : ToolsetState.resolve(toolset, tools, old);
      if (strict && state != null) {
        refuseNewProblems(old, state);
      }
      toolsets = toolsets.with(entry.getKey(), state);
    }
    return new Snapshot(
        tools, shadowed, connectors, toolsets, secrets, records, new ConcurrentHashMap<>());
  }

  private boolean hasChangedMember(Toolset toolset) {
    return changedTools.stream()
        .flatMap(name -> Stream.of(base.tools().get(name), tools.get(name)))
        .anyMatch(tool -> tool != null && toolset.includes(tool));
  }

  private static void refuseNewProblems(@Nullable ToolsetState old, ToolsetState state) {
    for (DefinitionException problem : state.problems()) {
      if (old == null
          || old.problems().stream()
              .noneMatch(known -> Objects.equals(known.getMessage(), problem.getMessage()))) {
        throw problem;
      }
    }
  }
}
