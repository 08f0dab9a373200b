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
            CatalogEntry tool = draft.tools().get(name);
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
          draft.toolsOf(slug).stream()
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
        draft -> save(draft, existing(draft, toolset).toBuilder().removeOverride(tool).build()));
  }

  @Override
  public void put(Toolset toolset) {
    catalog.change(draft -> save(draft, toolset));
  }

  @Override
  public void configure(String toolset, Consumer<Toolset.Builder> edit) {
    catalog.change(
        draft -> {
          Toolset.Builder changed = existing(draft, toolset).toBuilder();
          edit.accept(changed);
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
    return Optional.ofNullable(catalog.snapshot().toolsets().get(name))
        .map(state -> state.stored().id());
  }

  @Override
  public List<Toolset> list() {
    return catalog.snapshot().toolsets().sorted().values().stream()
        .map(ToolsetState::toolset)
        .toList();
  }

  private static Toolset existing(Draft draft, String name) {
    return Draft.require("toolset", name, draft.base().toolsets()).toolset();
  }

  private static Toolset.Builder existingOrNew(Draft draft, String name) {
    if (draft.isUnreadable(StoredForm.TOOLSET, name)) {
      throw new DefinitionException(
          "toolset",
          name,
          "this version of Toolrack cannot read it. Change it with a newer one, or remove it.");
    }
    Toolset toolset = draft.toolset(name);
    return toolset == null ? Toolset.builder(name) : toolset.toBuilder();
  }

  /** Checks only what is new: older entries may name Java tools of another process. */
  private static void save(Draft draft, Toolset toolset) {
    Toolset old =
        Objects.requireNonNullElseGet(
            draft.toolset(toolset.name()), Toolset.builder(toolset.name())::build);
    for (String tool : toolset.tools()) {
      if (!old.tools().contains(tool)) {
        draft.requireTool(tool);
      }
    }
    toolset.connectors().forEach(draft::requireConnector);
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
    draft.setToolset(toolset);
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
