package dev.toolrack;

import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * The toolsets of a rack. Thread-safe; see {@link Toolrack} for what every change promises.
 *
 * <p>A change throws {@link UnknownNameException} if it names something that the rack lacks, and
 * {@link DuplicateNameException} if a client would see two tools under one name.
 */
public final class Toolsets {
  private final Catalog catalog;

  Toolsets(Catalog catalog) {
    this.catalog = catalog;
  }

  /** Adds tools to a toolset, which is created if it is new. */
  public void add(String toolset, String... tools) {
    catalog.change(draft -> save(draft, existingOrNew(draft, toolset).add(tools).build()));
  }

  /**
   * Adds a tool with its override as one change, so that no client sees it without its fixed
   * arguments. The toolset is created if it is new.
   */
  public void add(String toolset, String tool, ToolOverride override) {
    catalog.change(
        draft ->
            save(draft, existingOrNew(draft, toolset).add(tool).override(tool, override).build()));
  }

  /** Adds a whole connector, with the tools it gains later. The toolset is created if it is new. */
  public void addConnector(String toolset, String slug) {
    catalog.change(draft -> save(draft, existingOrNew(draft, toolset).addConnector(slug).build()));
  }

  /**
   * Takes tools, with their overrides, out of a toolset. That includes the override of a tool which
   * is away.
   *
   * @throws DefinitionException if one would stay a member through its connector
   */
  public void removeTools(String toolset, String... tools) {
    catalog.change(
        draft -> {
          Toolset old = existing(draft, toolset);
          for (String name : tools) {
            Installed tool = draft.tools().get(name);
            if (tool != null && old.includesConnector(tool.connector())) {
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

  /** Takes a whole connector out of a toolset. Tools that were also added by name stay. */
  public void removeConnector(String toolset, String slug) {
    catalog.change(
        draft -> {
          Toolset old = existing(draft, toolset);
          if (!old.connectors().contains(slug)) {
            throw new UnknownNameException("member connector", slug, old.connectors());
          }
          Toolset.Builder changed = old.toBuilder().removeConnector(slug);
          draft.toolsOf(slug).stream()
              .map(Installed::name)
              .filter(tool -> !old.tools().contains(tool))
              .forEach(changed::removeOverride);
          save(draft, changed.build());
        });
  }

  /**
   * Sets how a toolset presents one of its members, in place of any earlier override.
   *
   * @param tool the member's registered name
   * @throws DefinitionException if the override names a parameter that the tool lacks, or fixes one
   *     at a value that fails its schema
   */
  public void override(String toolset, String tool, ToolOverride override) {
    catalog.change(
        draft ->
            save(draft, existing(draft, toolset).toBuilder().override(tool, override).build()));
  }

  /** Presents a member as it was registered again. */
  public void removeOverride(String toolset, String tool) {
    catalog.change(
        draft -> save(draft, existing(draft, toolset).toBuilder().removeOverride(tool).build()));
  }

  /** Creates or replaces a whole toolset as one change. */
  public void put(Toolset toolset) {
    catalog.change(draft -> save(draft, toolset));
  }

  /** Removes a toolset, whose views become empty. Its tools stay. Returns whether it was there. */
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

  /** Returns a toolset. */
  public Optional<Toolset> get(String name) {
    return Optional.ofNullable(catalog.snapshot().toolsets().get(name)).map(ToolsetState::toolset);
  }

  /**
   * Returns what tells a toolset from any earlier or later one of the same name. It stays through
   * every change but a removal. Whatever grants access to a toolset should keep it beside the name.
   */
  public Optional<String> idOf(String name) {
    return Optional.ofNullable(catalog.snapshot().toolsets().get(name))
        .map(state -> state.stored().id());
  }

  /** Returns every toolset, ordered by name. */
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
      throw DefinitionException.about(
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

  private static void checkOverride(Toolset toolset, Installed tool, ToolOverride override) {
    String name = tool.tool().name();
    if (!toolset.includes(tool)) {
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
    return DefinitionException.about("toolset", toolset.name(), problem);
  }
}
