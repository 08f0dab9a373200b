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
   * <p>Replacing keeps the connector's status and its tools' places and overrides in toolsets. A
   * tool that was disabled stays so, and one that the new connector lacks is removed.
   *
   * @throws DuplicateNameException if a tool outside the connector has the name of one inside
   */
  public void register(Connector connector) {
    register(connector, Map.of());
  }

  /**
   * Like {@link #register(Connector)}, for a connector with Java tools.
   *
   * @param handlers one for each tool without a {@code type}, by the tool's name
   */
  public void register(Connector connector, Map<String, ToolHandler> handlers) {
    String slug = connector.slug();
    Set<String> names = connector.tools().stream().map(Tool::name).collect(Collectors.toSet());
    for (String name : handlers.keySet()) {
      if (!names.contains(name)) {
        throw new UnknownNameException("tool", name, names);
      }
    }
    List<Installed> tools =
        connector.tools().stream()
            .map(tool -> installer.install(tool, slug, handlers.get(tool.name())))
            .toList();
    catalog.change(
        draft -> {
          ConnectorState old = draft.base().connectors().get(slug);
          RegistrationStatus status = old == null ? RegistrationStatus.ENABLED : old.status();
          draft.setConnector(slug, new ConnectorState(connector.name(), status));
          Set<String> earlier = draft.toolsOf(slug);
          for (Installed tool : tools) {
            String name = tool.tool().name();
            if (!earlier.remove(name)) {
              draft.addTool(tool);
            } else {
              boolean wasEnabled = draft.requireTool(name).tool().isEnabled();
              draft.setTool(name, wasEnabled ? tool : tool.withEnabled(false));
            }
          }
          draft.removeTools(earlier);
        });
  }

  /**
   * Switches all of a connector's tools on or off, in every view at once.
   *
   * @throws UnknownNameException if there is no such connector
   */
  public void setRegistrationStatus(String slug, RegistrationStatus status) {
    requireNonNull(status, "status");
    catalog.change(
        draft ->
            draft.setConnector(
                slug, new ConnectorState(draft.requireConnector(slug).name(), status)));
  }

  /** Returns a connector's status, or empty if there is no such connector. */
  public Optional<RegistrationStatus> registrationStatus(String slug) {
    return Optional.ofNullable(catalog.snapshot().connectors().get(slug))
        .map(ConnectorState::status);
  }

  /** Removes a connector and its tools, also from toolsets. Returns whether it was there. */
  public boolean remove(String slug) {
    return catalog.changeIf(
        draft -> {
          if (draft.base().connectors().get(slug) == null) {
            return false;
          }
          draft.removeTools(draft.toolsOf(slug));
          draft.editEveryToolset(toolset -> toolset.removeConnector(slug));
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
