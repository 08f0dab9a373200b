package dev.toolrack.catalog;

import dev.toolrack.DefinitionException;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A toolset with its overrides applied. A member without an override is looked up in the catalog
 * when it is asked for, so a change to such a tool costs nothing here, however many toolsets have
 * it.
 */
final class ToolsetState {
  private final StoredToolset stored;

  /** Who answers to each name that an override gives or keeps. */
  private final Map<String, OfferedTool> named = new HashMap<>();

  private final List<DefinitionException> problems = new ArrayList<>();

  /** Resolves a toolset, and takes from {@code earlier} each offer that has not changed. */
  ToolsetState(StoredToolset stored, NameMap<CatalogEntry> tools, @Nullable ToolsetState earlier) {
    this.stored = stored;
    IdentityHashMap<CatalogEntry, OfferedTool> reusable = new IdentityHashMap<>();
    if (earlier != null) {
      earlier.named.values().forEach(offer -> reusable.put(offer.entry(), offer));
    }
    for (String name : namesInOverrides()) {
      CatalogEntry member = tools.get(name);
      if (member != null && member.isIn(toolset())) {
        add(member, reusable.get(member));
      }
    }
  }

  private void add(CatalogEntry member, @Nullable OfferedTool earlier) {
    String subject = Text.subject("toolset", toolset().name());
    ToolOverride override = toolset().overrides().get(member.name());
    OfferedTool offer;
    try {
      offer =
          override == null
              ? member.plain()
              : earlier != null && override.equals(earlier.override())
                  ? earlier
                  : OfferedTool.overridden(member, override);
    } catch (SchemaException e) {
      problems.add(
          new DefinitionException(
              subject + "the override of " + member.name() + " " + e.getMessage()));
      return;
    }
    OfferedTool holder = named.putIfAbsent(offer.descriptor().name(), offer);
    if (holder != null) {
      problems.add(
          new DuplicateNameException(
              "%s%s and %s would both be called %s. Override the name of one."
                  .formatted(
                      subject, holder.entry().name(), member.name(), offer.descriptor().name())));
    }
  }

  StoredToolset stored() {
    return stored;
  }

  Toolset toolset() {
    return stored.toolset();
  }

  /** Returns why a member is not offered. */
  List<DefinitionException> problems() {
    return problems;
  }

  /**
   * Returns the old and new names of overridden tools. A change to a tool of such a name outdates
   * this.
   */
  Set<String> namesInOverrides() {
    Set<String> names = new TreeSet<>(toolset().overrides().keySet());
    toolset().overrides().values().forEach(override -> override.name().ifPresent(names::add));
    return names;
  }

  /** Finds a member by the name that a client calls. */
  @Nullable OfferedTool offer(String name, NameMap<CatalogEntry> tools) {
    OfferedTool offer = named.get(name);
    CatalogEntry tool = offer == null ? tools.get(name) : null;
    return tool != null && isPlain(tool) ? tool.plain() : offer;
  }

  /** Returns its members, in no order. */
  List<OfferedTool> offers(NameMap<CatalogEntry> tools) {
    List<OfferedTool> all = new ArrayList<>(named.values());
    Consumer<@Nullable CatalogEntry> add =
        tool -> {
          if (tool != null && isPlain(tool) && !named.containsKey(tool.name())) {
            all.add(tool.plain());
          }
        };
    if (toolset().connectors().isEmpty()) {
      toolset().tools().forEach(name -> add.accept(tools.get(name)));
    } else {
      tools.forEach((name, tool) -> add.accept(tool));
    }
    return all;
  }

  private boolean isPlain(CatalogEntry tool) {
    return tool.isIn(toolset()) && !toolset().overrides().containsKey(tool.name());
  }

  void refuseProblemsNewSince(@Nullable ToolsetState old) {
    for (DefinitionException problem : problems) {
      if (old == null
          || old.problems.stream()
              .noneMatch(known -> Objects.equals(known.getMessage(), problem.getMessage()))) {
        throw problem;
      }
    }
  }
}
