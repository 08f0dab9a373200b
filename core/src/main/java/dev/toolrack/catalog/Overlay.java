package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Toolset;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes what a tenant sees. It shares all that the tenant leaves alone with the rack's snapshot, so
 * it costs only what the tenant has.
 */
final class Overlay {
  private final Snapshot rack;
  private final Snapshot own;
  private final Set<String> changed = new HashSet<>();
  private NameMap<CatalogEntry> tools;
  private NameMap<ConnectorState> connectors;
  private NameMap<Boolean> connectorSwitches;
  private NameMap<ToolsetState> toolsets;

  private Overlay(Snapshot rack, Snapshot own) {
    this.rack = rack;
    this.own = own;
    tools = rack.tools();
    connectors = rack.connectors();
    connectorSwitches = rack.switches().connectors();
    toolsets = rack.toolsets();
  }

  /** Takes from {@code earlier} each offer that has not changed. */
  static Snapshot of(Snapshot rack, Snapshot own, Snapshot earlier) {
    Overlay overlay = new Overlay(rack, own);
    overlay.layConnectors();
    overlay.layTools();
    overlay.layToolsets(earlier);
    return new Snapshot(
        overlay.tools,
        own.shadowed(),
        own.composites(),
        overlay.connectors,
        overlay.toolsets,
        own.overriders(),
        own.secrets().over(rack.secrets()),
        own.records(),
        new Switches(own.switches().tools(), overlay.connectorSwitches),
        own.unreadable(),
        new Snapshot.Layers(rack, own),
        new ConcurrentHashMap<>());
  }

  private void layConnectors() {
    own.connectors().forEach(this::hideConnector);
    own.unreadable()
        .forEach(
            (key, entry) -> {
              if (entry.kind().equals(StoredForm.CONNECTOR)) {
                hideConnector(entry.name(), null);
              }
            });
    own.switches()
        .connectors()
        .forEach(
            (slug, on) ->
                connectorSwitches = on ? connectorSwitches : connectorSwitches.with(slug, false));
  }

  /** A connector is hidden with its tools, or else they would escape the rack's switch for it. */
  private void hideConnector(String slug, @Nullable ConnectorState connector) {
    if (rack.connectors().get(slug) != null
        || rack.unreadable().get(UnreadableEntry.key(StoredForm.CONNECTOR, slug)) != null) {
      rack.tools()
          .forEach(
              (name, tool) -> {
                if (slug.equals(tool.connector())) {
                  set(name, null);
                }
              });
    }
    connectors = connectors.with(slug, connector);
    connectorSwitches = connectorSwitches.with(slug, null);
  }

  private void layTools() {
    own.switches()
        .tools()
        .forEach(
            (name, on) -> {
              CatalogEntry shared = tools.get(name);
              if (shared != null && !on) {
                set(name, shared.switched(false));
              }
            });
    own.unreadable()
        .forEach(
            (key, entry) -> {
              if (entry.kind().equals(StoredForm.TOOL)) {
                set(entry.name(), null);
              }
            });
    own.tools().forEach(this::set);
    own.composites()
        .forEach(
            (name, first) ->
                set(
                    name,
                    requireNonNull(tools.get(name))
                        .withSideEffect(SideEffects.strongestFrom(name, tools))));
  }

  private void set(String name, @Nullable CatalogEntry tool) {
    tools = tools.with(name, tool);
    changed.add(name);
  }

  private void layToolsets(Snapshot earlier) {
    rack.toolsets()
        .forEach(
            (name, state) -> {
              if (own.toolsets().get(name) == null && hasChangedMember(state.toolset())) {
                toolsets = toolsets.with(name, new ToolsetState(state.stored(), tools, state));
              }
            });
    own.toolsets()
        .forEach(
            (name, state) -> {
              ToolsetState shared = rack.toolsets().get(name);
              StoredToolset both =
                  shared == null ? state.stored() : Guards.merge(shared.stored(), state.stored());
              // The rack's may have guards that this version cannot read.
              boolean unknown =
                  rack.unreadable().get(UnreadableEntry.key(StoredForm.TOOLSET, name)) != null;
              toolsets =
                  toolsets.with(
                      name,
                      unknown ? null : new ToolsetState(both, tools, earlier.toolsets().get(name)));
            });
    own.unreadable()
        .forEach(
            (key, entry) -> {
              if (entry.kind().equals(StoredForm.TOOLSET)) {
                toolsets = toolsets.with(entry.name(), null);
              }
            });
  }

  private boolean hasChangedMember(Toolset toolset) {
    return changed.stream()
        .flatMap(name -> Stream.of(rack.tools().get(name), tools.get(name)))
        .anyMatch(tool -> tool != null && tool.isIn(toolset));
  }
}
