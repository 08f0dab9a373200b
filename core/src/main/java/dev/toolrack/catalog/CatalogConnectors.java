package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Connector;
import dev.toolrack.Connectors;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Risk;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.UnknownNameException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A rack's connectors. */
public final class CatalogConnectors implements Connectors {
  private final Catalog catalog;
  private final Installer installer;

  public CatalogConnectors(Catalog catalog) {
    this.catalog = catalog;
    this.installer = new Installer(catalog);
  }

  @Override
  public void register(Connector connector, Risk... accepted) {
    register(connector, Map.of(), accepted);
  }

  @Override
  public void register(Connector connector, Map<String, ToolHandler> handlers, Risk... accepted) {
    List<CatalogEntry> tools = install(connector, handlers);
    Set<Risk> risks = Set.copyOf(List.of(accepted));
    catalog.change(draft -> put(draft, connector, tools, risks));
  }

  @Override
  public boolean registerIfAbsent(Connector connector) {
    List<CatalogEntry> tools = install(connector, Map.of());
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

  private List<CatalogEntry> install(Connector connector, Map<String, ToolHandler> handlers) {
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

  private void put(Draft draft, Connector connector, List<CatalogEntry> tools, Set<Risk> accepted) {
    draft.setConnector(
        connector.slug(), ReplacementPolicy.admit(draft, connector, accepted, catalog.targets()));
    Set<String> earlier = draft.clearConnector(connector.slug());
    for (CatalogEntry tool : tools) {
      // A stored tool of the connector's may be behind a Java tool, and stays there.
      if (earlier.contains(tool.name()) && !tool.isLocal() && draft.stored(tool.name()) == null) {
        draft.setTool(tool);
      } else {
        draft.addTool(tool);
      }
    }
  }

  @Override
  public void setRegistrationStatus(String slug, RegistrationStatus status) {
    requireNonNull(status, "status");
    catalog.change(
        draft -> {
          draft.requireConnector(slug);
          if (status == RegistrationStatus.ENABLED
              && !exists(draft, slug)
              && draft.seen().rack().switches().isConnectorOff(slug)) {
            throw Draft.racks("connector", slug, "The rack has disabled it.");
          }
          draft.switchConnector(slug, status == RegistrationStatus.ENABLED ? null : false);
        });
  }

  @Override
  public Optional<RegistrationStatus> registrationStatus(String slug) {
    Snapshot snapshot = catalog.snapshot();
    return Optional.ofNullable(snapshot.connectors().get(slug))
        .map(
            present ->
                snapshot.switches().isConnectorOff(slug)
                    ? RegistrationStatus.DISABLED
                    : RegistrationStatus.ENABLED);
  }

  @Override
  public boolean remove(String slug) {
    return catalog.changeIf(
        draft -> {
          if (!exists(draft, slug)) {
            if (draft.seen().connectors().get(slug) != null) {
              throw Draft.racks("connector", slug, "Disable it instead.");
            }
            return false;
          }
          draft.editEveryToolset(toolset -> toolset.toBuilder().removeConnector(slug).build());
          draft.dismiss(draft.clearConnector(slug));
          draft.setConnector(slug, null);
          return true;
        });
  }

  @Override
  public Optional<Connector> get(String slug) {
    return list().stream().filter(connector -> connector.slug().equals(slug)).findFirst();
  }

  @Override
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
