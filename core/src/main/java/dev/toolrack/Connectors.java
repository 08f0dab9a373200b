package dev.toolrack;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The connectors of a rack. Thread-safe; see {@link Toolrack} for what every change promises. */
public final class Connectors {
  private final Catalog catalog;
  private final Installer installer;

  Connectors(Catalog catalog, Installer installer) {
    this.catalog = catalog;
    this.installer = installer;
  }

  /**
   * Adds a connector and its tools, or replaces the one with the same slug, as one change.
   *
   * <p>Replacing removes the tools that the new connector lacks. Switches, overrides and places in
   * toolsets stay, also for a tool that is removed, and hold again if it comes back.
   *
   * @param accepted the risks at which to go ahead
   * @throws RiskException for any other risk, saying what would have happened
   * @throws DuplicateNameException if a tool outside the connector has the name of one inside
   * @throws DefinitionException if it would leave the connector without tools, or with only new
   *     tools of another type
   */
  public void register(Connector connector, Risk... accepted) {
    register(connector, Map.of(), accepted);
  }

  /**
   * Like {@link #register(Connector, Risk...)}, for a connector with Java tools.
   *
   * @param handlers one for each tool without a {@code type}, by the tool's name
   */
  public void register(Connector connector, Map<String, ToolHandler> handlers, Risk... accepted) {
    List<Installed> tools = install(connector, handlers);
    Set<Risk> risks = Set.copyOf(List.of(accepted));
    catalog.change(draft -> put(draft, connector, tools, risks));
  }

  /**
   * Like {@link #register(Connector, Risk...)}, unless any node has a connector with this slug.
   * Returns whether this call added it.
   */
  public boolean registerIfAbsent(Connector connector) {
    List<Installed> tools = install(connector, Map.of());
    return catalog.changeIf(
        draft -> {
          boolean absent = !exists(draft, connector.slug());
          if (absent) {
            put(draft, connector, tools, Set.of());
          }
          return absent;
        });
  }

  private static boolean exists(Draft draft, String slug) {
    return draft.base().connectors().get(slug) != null
        || draft.isUnreadable(StoredForm.CONNECTOR, slug);
  }

  private List<Installed> install(Connector connector, Map<String, ToolHandler> handlers) {
    Set<String> names = connector.tools().stream().map(Tool::name).collect(Collectors.toSet());
    for (String name : handlers.keySet()) {
      if (!names.contains(name)) {
        throw new UnknownNameException("tool", name, names);
      }
    }
    return connector.tools().stream()
        .map(tool -> installer.install(tool, connector.slug(), handlers.get(tool.name())))
        .toList();
  }

  private void put(Draft draft, Connector connector, List<Installed> tools, Set<Risk> accepted) {
    draft.setConnector(
        connector.slug(),
        ReplacementPolicy.admit(draft, connector, accepted, installer.settings().targets()));
    Set<String> earlier = draft.clearConnector(connector.slug());
    for (Installed tool : tools) {
      // A stored tool of the connector's may be behind a Java tool, and stays there.
      if (earlier.contains(tool.name()) && !tool.isLocal() && draft.stored(tool.name()) == null) {
        draft.setTool(tool);
      } else {
        draft.addTool(tool);
      }
    }
  }

  /**
   * Switches all of a connector's tools on or off, in every view and on every node. The switch
   * holds until it is set again, even if the connector is removed and registered anew.
   *
   * @throws UnknownNameException if there is no such connector
   */
  public void setRegistrationStatus(String slug, RegistrationStatus status) {
    requireNonNull(status, "status");
    catalog.change(
        draft -> {
          draft.requireConnector(slug);
          draft.switchConnector(slug, status == RegistrationStatus.ENABLED ? null : false);
        });
  }

  /** Returns a connector's status, or empty if there is no such connector. */
  public Optional<RegistrationStatus> registrationStatus(String slug) {
    Snapshot snapshot = catalog.snapshot();
    return Optional.ofNullable(snapshot.connectors().get(slug))
        .map(
            present ->
                snapshot.switches().isConnectorOff(slug)
                    ? RegistrationStatus.DISABLED
                    : RegistrationStatus.ENABLED);
  }

  /**
   * Removes a connector and its tools, as {@link Tools#remove} does. Returns whether it was there.
   */
  public boolean remove(String slug) {
    return catalog.changeIf(
        draft -> {
          if (!exists(draft, slug)) {
            return false;
          }
          draft.editEveryToolset(toolset -> toolset.toBuilder().removeConnector(slug).build());
          draft.dismiss(draft.clearConnector(slug));
          draft.setConnector(slug, null);
          return true;
        });
  }

  /** Returns a connector with the tools that it has now. */
  public Optional<Connector> get(String slug) {
    return list().stream().filter(connector -> connector.slug().equals(slug)).findFirst();
  }

  /** Returns every connector, ordered by slug. */
  public List<Connector> list() {
    Snapshot snapshot = catalog.snapshot();
    Map<@Nullable String, List<Tool>> tools = new HashMap<>();
    snapshot
        .tools()
        .forEach(
            (name, tool) ->
                tools
                    .computeIfAbsent(tool.connector(), slug -> new ArrayList<>())
                    .add(tool.tool()));
    return snapshot.connectors().sorted().entrySet().stream()
        .map(
            e ->
                Connector.of(
                    e.getKey(), e.getValue().name(), tools.getOrDefault(e.getKey(), List.of())))
        .toList();
  }
}
