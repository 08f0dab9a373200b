package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.AllowedHosts;
import dev.toolrack.DefinitionException;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.Secret;
import dev.toolrack.SideEffect;
import dev.toolrack.Store;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.UnknownNameException;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The next snapshot while it is being made, and the entries that make the same change in a store.
 * Every setter takes null to remove. Dropping a draft undoes everything.
 */
final class Draft {
  private final Snapshot base;
  private Snapshot seen;
  private Snapshot origin;
  private NameMap<CatalogEntry> tools;
  private NameMap<CatalogEntry> shadowed;
  private NameMap<CatalogEntry> composites;
  private NameMap<ConnectorState> connectors;
  private SecretTable secrets;
  private NameMap<String> records;
  private Switches switches;
  private NameMap<UnreadableEntry> unreadable;
  private final Map<String, @Nullable StoredToolset> changedToolsets = new HashMap<>();
  private final Set<String> changedTools = new HashSet<>();

  /** Lazy, because a draft that replays the store's own entries never needs them written. */
  private final Map<List<String>, Supplier<Store.Entry>> entries = new LinkedHashMap<>();

  Draft(Snapshot base) {
    this.base = base;
    this.seen = base;
    this.origin = base;
    tools = base.tools();
    shadowed = base.shadowed();
    composites = base.composites();
    connectors = base.connectors();
    secrets = base.secrets();
    records = base.records();
    switches = base.switches();
    unreadable = base.unreadable();
  }

  Snapshot base() {
    return base;
  }

  /** Makes this the draft of a tenant, which also sees what the rack shares. */
  void within(Snapshot merged) {
    seen = merged;
  }

  /** Returns the base together with whatever the rack shares. */
  Snapshot seen() {
    return seen;
  }

  /** Makes this a later step of a batch that started from this snapshot. */
  void follow(Snapshot start) {
    origin = start;
  }

  /** Returns the base or, in a batch, what came before its first step. */
  Snapshot origin() {
    return origin;
  }

  /** Takes over the changes of a draft that started from what this one holds now. */
  void absorb(Draft later) {
    tools = later.tools;
    shadowed = later.shadowed;
    composites = later.composites;
    connectors = later.connectors;
    secrets = later.secrets;
    records = later.records;
    switches = later.switches;
    unreadable = later.unreadable;
    changedToolsets.putAll(later.changedToolsets);
    changedTools.addAll(later.changedTools);
    entries.putAll(later.entries);
  }

  /** A tenant cannot tell beforehand what would be stored of a toolset that the rack also has. */
  void forgetUnchangedToolsets() {
    base.toolsets()
        .forEach(
            (name, state) -> {
              if (changedToolsets.remove(name, state.stored())) {
                entries.remove(List.of(StoredForm.TOOLSET, name));
              }
            });
  }

  /** Returns the rack's snapshot, if this is a tenant's draft. */
  Optional<Snapshot> shared() {
    return Optional.ofNullable(seen.layers()).map(Snapshot.Layers::rack);
  }

  static DefinitionException racks(String kind, String name, String advice) {
    return new DefinitionException(
        kind, name, "it is the rack's, which a tenant can only add guards to. " + advice);
  }

  NameMap<CatalogEntry> tools() {
    return tools;
  }

  CatalogEntry requireTool(String name) {
    return require("tool", name, tools.get(name) != null ? tools : seen.tools());
  }

  ConnectorState requireConnector(String slug) {
    return require(
        "connector", slug, connectors.get(slug) != null ? connectors : seen.connectors());
  }

  static <V> V require(String kind, String name, NameMap<V> all) {
    V found = all.get(name);
    if (found == null) {
      throw new UnknownNameException(kind, name, all.sorted().keySet());
    }
    return found;
  }

  /** Returns the Java tool that this process has under a name. */
  @Nullable CatalogEntry local(String name) {
    CatalogEntry tool = tools.get(name);
    return tool != null && tool.isLocal() ? tool : null;
  }

  /** Returns the stored tool of a name, even if a Java tool hides it. */
  @Nullable CatalogEntry stored(String name) {
    return local(name) != null ? shadowed.get(name) : tools.get(name);
  }

  /**
   * Adds a tool whose name must be free. A Java tool may hide one that was loaded from the store,
   * or else another node could keep this one from starting.
   */
  void addTool(CatalogEntry tool) {
    String name = tool.name();
    CatalogEntry holder = tools.get(name);
    boolean taken =
        tool.isLocal()
            ? holder != null && !holder.isLoaded()
            : holder != null || isUnreadable(StoredForm.TOOL, name);
    if (taken) {
      String owner =
          holder == null || holder.connector() == null
              ? ""
              : " by the connector " + holder.connector();
      throw new DuplicateNameException(
          Text.subject("tool", name)
              + "name is already taken"
              + owner
              + ". Choose another, or replace that tool.");
    }
    setTool(tool);
  }

  /** Sets a Java tool or a stored one, and leaves one of the other kind alone. */
  void setTool(CatalogEntry tool) {
    if (tool.isLocal()) {
      setLocal(tool.name(), tool);
    } else {
      setStored(tool.name(), tool);
    }
  }

  void setLocal(String name, @Nullable CatalogEntry tool) {
    place(name, tool, stored(name));
  }

  void setStored(String name, @Nullable CatalogEntry tool) {
    place(name, local(name), tool);
    write(StoredForm.TOOL, name, tool, StoredForm::write);
  }

  /** A Java tool stands in front of a stored one. */
  private void place(String name, @Nullable CatalogEntry local, @Nullable CatalogEntry stored) {
    CatalogEntry front = local != null ? local : stored;
    tools = tools.with(name, front == null ? null : front.switched(switches.tools().get(name)));
    shadowed = shadowed.with(name, local != null ? stored : null);
    composites = composites.with(name, front == null || front.callees().isEmpty() ? null : front);
    changedTools.add(name);
  }

  void switchTool(String name, @Nullable Boolean on) {
    switches = new Switches(switches.tools().with(name, on), switches.connectors());
    place(name, local(name), stored(name));
    write(StoredForm.TOOL_SWITCH, name, on, StoredForm::writeSwitch);
  }

  void switchConnector(String slug, @Nullable Boolean on) {
    switches = new Switches(switches.tools(), switches.connectors().with(slug, on));
    toolsOf(slug).forEach(tool -> changedTools.add(tool.name()));
    write(StoredForm.CONNECTOR_SWITCH, slug, on, StoredForm::writeSwitch);
  }

  /** Returns a connector's tools, hidden ones too. */
  List<CatalogEntry> toolsOf(String slug) {
    List<CatalogEntry> found = new ArrayList<>();
    BiConsumer<String, CatalogEntry> collect =
        (name, tool) -> {
          if (slug.equals(tool.connector())) {
            found.add(tool);
          }
        };
    tools.forEach(collect);
    shadowed.forEach(collect);
    return found;
  }

  /**
   * Removes a connector's tools, whether they are stored, Java tools or unreadable. Returns their
   * names.
   */
  Set<String> clearConnector(String slug) {
    Set<String> names = new HashSet<>();
    for (CatalogEntry tool : toolsOf(slug)) {
      names.add(tool.name());
      if (tool.isLocal()) {
        setLocal(tool.name(), null);
      } else {
        setStored(tool.name(), null);
      }
    }
    unreadable.forEach(
        (key, entry) -> {
          if (slug.equals(entry.connector())) {
            names.add(entry.name());
            setStored(entry.name(), null);
          }
        });
    return names;
  }

  /** Takes tools out of every toolset, except where another tool still has the name. */
  void dismiss(Collection<String> names) {
    List<String> gone =
        names.stream()
            .filter(
                name ->
                    tools.get(name) == null
                        && shared().map(rack -> rack.tools().get(name)).isEmpty())
            .toList();
    editEveryToolset(toolset -> without(toolset, gone));
  }

  /** An override stays if it is a guard, or if a connector could bring its tool back unasked. */
  private static Toolset without(Toolset toolset, List<String> gone) {
    Toolset.Builder rest = toolset.toBuilder();
    for (String tool : gone) {
      ToolOverride override = toolset.overrides().get(tool);
      rest.remove(tool);
      if (override != null && (Guards.isGuard(override) || !toolset.connectors().isEmpty())) {
        rest.override(tool, override);
      }
    }
    return rest.build();
  }

  void editEveryToolset(UnaryOperator<Toolset> edit) {
    for (String name : base.toolsets().sorted().keySet()) {
      Toolset toolset = requireNonNull(toolset(name));
      Toolset edited = edit.apply(toolset);
      if (!edited.equals(toolset)) {
        setToolset(edited);
      }
    }
  }

  void setConnector(String slug, @Nullable ConnectorState connector) {
    connectors = connectors.with(slug, connector);
    toolsOf(slug).forEach(tool -> changedTools.add(tool.name()));
    write(StoredForm.CONNECTOR, slug, connector, StoredForm::write);
  }

  @Nullable Toolset toolset(String name) {
    StoredToolset stored = storedToolset(name);
    return stored == null ? null : stored.toolset();
  }

  @Nullable StoredToolset storedToolset(String name) {
    ToolsetState state = base.toolsets().get(name);
    return changedToolsets.getOrDefault(name, state == null ? null : state.stored());
  }

  /** Sets a toolset, which keeps its id or, if it is new, gets one. */
  void setToolset(Toolset toolset) {
    StoredToolset old = storedToolset(toolset.name());
    setToolset(toolset, old != null && old.addsToRacks());
  }

  void setToolset(Toolset toolset, boolean addsToRacks) {
    StoredToolset old = storedToolset(toolset.name());
    setToolset(
        toolset.name(),
        new StoredToolset(
            old == null ? UUID.randomUUID().toString() : old.id(), toolset, addsToRacks));
  }

  void setToolset(String name, @Nullable StoredToolset toolset) {
    changedToolsets.put(name, toolset);
    write(StoredForm.TOOLSET, name, toolset, StoredForm::write);
  }

  boolean isUnreadable(String kind, String name) {
    return unreadable.get(UnreadableEntry.key(kind, name)) != null;
  }

  /** Notes an entry that cannot be read, until the next change to that entry. */
  void setUnreadable(UnreadableEntry entry) {
    unreadable = unreadable.with(UnreadableEntry.key(entry.kind(), entry.name()), entry);
  }

  void setSecret(String name, @Nullable Secret secret) {
    secrets = secrets.with(name, secret);
    write(Store.SECRET, name, secret, StoredForm::write);
  }

  void setPerTenant(String name, @Nullable AllowedHosts hosts) {
    secrets = secrets.withPerTenant(name, hosts);
    write(StoredForm.PER_TENANT, name, hosts, StoredForm::write);
  }

  void setRecord(String kind, String key, @Nullable String value) {
    records = records.with(kind + "/" + key, value);
    write(StoredForm.RECORD + kind, key, value, text -> text);
  }

  private <T> void write(String kind, String key, @Nullable T value, Function<T, String> form) {
    unreadable = unreadable.with(UnreadableEntry.key(kind, key), null);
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
    if (!changedTools.isEmpty()) {
      composites.forEach((name, first) -> updateSideEffect(name));
    }
    Map<String, @Nullable StoredToolset> stale = new TreeMap<>(changedToolsets);
    NameMap<NameMap<Boolean>> overriders = base.overriders();
    for (String tool : changedTools) {
      Optional.ofNullable(overriders.get(tool))
          .ifPresent(names -> names.forEach((name, yes) -> stale.put(name, storedToolset(name))));
    }
    NameMap<ToolsetState> toolsets = base.toolsets();
    for (Map.Entry<String, @Nullable StoredToolset> entry : stale.entrySet()) {
      StoredToolset toolset = entry.getValue();
      ToolsetState old = toolsets.get(entry.getKey());
      ToolsetState state = toolset == null ? null : new ToolsetState(toolset, tools, old);
      if (strict && state != null) {
        state.refuseProblemsNewSince(old);
      }
      toolsets = toolsets.with(entry.getKey(), state);
      if (changedToolsets.containsKey(entry.getKey())) {
        overriders = noted(noted(overriders, old, null), state, true);
      }
    }
    return new Snapshot(
        tools,
        shadowed,
        composites,
        connectors,
        toolsets,
        overriders,
        secrets,
        records,
        switches,
        unreadable,
        null,
        new ConcurrentHashMap<>());
  }

  private void updateSideEffect(String name) {
    CatalogEntry old = requireNonNull(tools.get(name));
    SideEffect strongest = SideEffects.strongestFrom(name, tools);
    if (strongest != old.tool().sideEffect()) {
      tools = tools.with(name, old.withSideEffect(strongest));
      changedTools.add(name);
    }
  }

  /** Notes a toolset under each name in its overrides or, given null, takes it out. */
  private static NameMap<NameMap<Boolean>> noted(
      NameMap<NameMap<Boolean>> overriders, @Nullable ToolsetState state, @Nullable Boolean mark) {
    NameMap<NameMap<Boolean>> changed = overriders;
    if (state != null) {
      for (String tool : state.namesInOverrides()) {
        NameMap<Boolean> names =
            Objects.requireNonNullElse(changed.get(tool), new NameMap<Boolean>())
                .with(state.toolset().name(), mark);
        changed = changed.with(tool, names.isEmpty() ? null : names);
      }
    }
    return changed;
  }
}
