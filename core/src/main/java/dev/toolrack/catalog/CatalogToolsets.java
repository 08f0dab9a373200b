package dev.toolrack.catalog;

import dev.toolrack.DefinitionException;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.UnknownNameException;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A rack's toolsets. */
public final class CatalogToolsets implements Toolsets {
  private final Catalog catalog;

  public CatalogToolsets(Catalog catalog) {
    this.catalog = catalog;
  }

  @Override
  public void add(String toolset, String... tools) {
    catalog.change(draft -> save(draft, existingOrNew(draft, toolset).add(tools).build()));
  }

  @Override
  public void add(String toolset, String tool, ToolOverride override) {
    catalog.change(
        draft ->
            save(draft, existingOrNew(draft, toolset).add(tool).override(tool, override).build()));
  }

  @Override
  public void addConnector(String toolset, String slug) {
    catalog.change(draft -> save(draft, existingOrNew(draft, toolset).addConnector(slug).build()));
  }

  @Override
  public void removeTools(String toolset, String... tools) {
    catalog.change(
        draft -> {
          Toolset old = existing(draft, toolset);
          for (String name : tools) {
            CatalogEntry tool = draft.seen().tools().get(name);
            if (tool != null
                && tool.connector() != null
                && old.connectors().contains(tool.connector())) {
              throw refuse(
                  old,
                  name
                      + " is a member through the connector "
                      + tool.connector()
                      + ". Remove the connector and add the tools to keep, or disable the tool.");
            }
            if (!old.tools().contains(name) && !old.overrides().containsKey(name)) {
              throw new UnknownNameException("member", name, old.tools());
            }
          }
          save(draft, old.toBuilder().remove(tools).build());
        });
  }

  @Override
  public void removeConnector(String toolset, String slug) {
    catalog.change(
        draft -> {
          Toolset old = existing(draft, toolset);
          if (!old.connectors().contains(slug)) {
            throw new UnknownNameException("member connector", slug, old.connectors());
          }
          Toolset.Builder changed = old.toBuilder().removeConnector(slug);
          Stream.concat(
                  draft.toolsOf(slug).stream(),
                  draft.seen().tools().sorted().values().stream()
                      .filter(tool -> slug.equals(tool.connector())))
              .map(CatalogEntry::name)
              .filter(tool -> !old.tools().contains(tool))
              .forEach(changed::removeOverride);
          save(draft, changed.build());
        });
  }

  @Override
  public void override(String toolset, String tool, ToolOverride override) {
    catalog.change(
        draft ->
            save(draft, existing(draft, toolset).toBuilder().override(tool, override).build()));
  }

  @Override
  public void removeOverride(String toolset, String tool) {
    catalog.change(
        draft -> {
          Toolset own = draft.toolset(toolset);
          if (racks(draft, toolset).filter(rack -> rack.overrides().containsKey(tool)).isPresent()
              && (own == null || !own.overrides().containsKey(tool))) {
            throw Draft.racks("toolset", toolset, "The override of " + tool + " stays.");
          }
          save(draft, existing(draft, toolset).toBuilder().removeOverride(tool).build());
        });
  }

  @Override
  public void put(Toolset toolset) {
    catalog.change(draft -> save(draft, toolset, false));
  }

  @Override
  public void configure(String toolset, Consumer<Toolset.Builder> edit) {
    catalog.change(
        draft -> {
          Toolset.Builder changed = existing(draft, toolset).toBuilder();
          edit.accept(changed);
          racks(draft, toolset)
              .ifPresent(rack -> Guards.refuseWeakerSettings(rack, changed.build()));
          save(draft, changed.build());
        });
  }

  @Override
  public boolean remove(String toolset) {
    return catalog.changeIf(
        draft -> {
          boolean present =
              draft.toolset(toolset) != null || draft.isUnreadable(StoredForm.TOOLSET, toolset);
          if (present) {
            draft.setToolset(toolset, null);
          } else if (racks(draft, toolset).isPresent()) {
            throw Draft.racks("toolset", toolset, "Put one of your own in its place.");
          }
          return present;
        });
  }

  @Override
  public Optional<Toolset> get(String name) {
    return Optional.ofNullable(catalog.snapshot().toolsets().get(name)).map(ToolsetState::toolset);
  }

  @Override
  public Optional<String> idOf(String name) {
    return Optional.ofNullable(catalog.snapshot().toolsetId(name));
  }

  @Override
  public List<Toolset> list() {
    return catalog.snapshot().toolsets().sorted().values().stream()
        .map(ToolsetState::toolset)
        .toList();
  }

  private static Toolset existing(Draft draft, String name) {
    return Draft.require("toolset", name, draft.seen().toolsets()).toolset();
  }

  /** Returns the rack's toolset of this name, if the draft is a tenant's. */
  private static Optional<Toolset> racks(Draft draft, String name) {
    return draft.shared().map(rack -> rack.toolset(name));
  }

  private static Toolset.Builder existingOrNew(Draft draft, String name) {
    if (draft.isUnreadable(StoredForm.TOOLSET, name)) {
      throw new DefinitionException(
          "toolset",
          name,
          "this version of Toolrack cannot read it. Change it with a newer one, or remove it.");
    }
    Toolset toolset = draft.seen().toolset(name);
    return toolset == null ? Toolset.builder(name) : toolset.toBuilder();
  }

  private static void save(Draft draft, Toolset toolset) {
    save(draft, toolset, true);
  }

  /**
   * A tenant that edits the rack's toolset stores only what it adds, unless it takes a member away.
   */
  private static void save(Draft draft, Toolset toolset, boolean isEdit) {
    checkWhatIsNew(draft, toolset);
    Toolset rack = racks(draft, toolset.name()).orElse(null);
    if (rack == null) {
      draft.setToolset(toolset, false);
      return;
    }
    StoredToolset own = draft.storedToolset(toolset.name());
    boolean adds =
        (own == null ? isEdit : own.addsToRacks())
            && toolset.tools().containsAll(rack.tools())
            && toolset.connectors().containsAll(rack.connectors());
    draft.setToolset(Guards.difference(rack, toolset, adds), adds);
  }

  /** Older entries may name Java tools of another process. */
  private static void checkWhatIsNew(Draft draft, Toolset toolset) {
    Toolset old =
        Objects.requireNonNullElseGet(
            draft.seen().toolset(toolset.name()), Toolset.builder(toolset.name())::build);
    for (String tool : toolset.tools()) {
      if (!old.tools().contains(tool)) {
        draft.requireTool(tool);
      }
    }
    toolset.connectors().stream()
        .filter(slug -> !old.connectors().contains(slug))
        .forEach(draft::requireConnector);
    for (String tool : toolset.pinned()) {
      if (!old.pinned().contains(tool) && !draft.requireTool(tool).isIn(toolset)) {
        throw refuse(toolset, tool + " is not a member, so it cannot be pinned. Add it first.");
      }
    }
    toolset
        .overrides()
        .forEach(
            (tool, override) -> {
              if (!override.equals(old.overrides().get(tool))) {
                checkOverride(toolset, draft.requireTool(tool), override);
              }
            });
  }

  private static void checkOverride(Toolset toolset, CatalogEntry tool, ToolOverride override) {
    String name = tool.tool().name();
    if (!tool.isIn(toolset)) {
      throw refuse(toolset, name + " is not a member, so it cannot be overridden. Add it first.");
    }
    Set<String> parameters = tool.tool().inputSchema().parameters();
    for (String parameter : override.parameterDescriptions().keySet()) {
      if (!parameters.contains(parameter)) {
        throw refuse(
            toolset,
            "the override of %s describes %s, which is not a parameter.%s"
                .formatted(
                    name, Text.quote(parameter), Spelling.didYouMean(parameter, parameters)));
      }
    }
  }

  private static DefinitionException refuse(Toolset toolset, String problem) {
    return new DefinitionException("toolset", toolset.name(), problem);
  }
}
