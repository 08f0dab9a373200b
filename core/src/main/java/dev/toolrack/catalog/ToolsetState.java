package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.DefinitionException;
import dev.toolrack.DuplicateNameException;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A toolset resolved against the catalog.
 *
 * @param offers its tools, by the name that a client calls
 * @param problems why a member is not among them
 */
record ToolsetState(
    StoredToolset stored,
    NavigableMap<String, OfferedTool> offers,
    List<DefinitionException> problems) {

  Toolset toolset() {
    return stored.toolset();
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

  /** Resolves a toolset, and takes from {@code earlier} each offer that has not changed. */
  static ToolsetState resolve(
      StoredToolset stored, NameMap<CatalogEntry> tools, @Nullable ToolsetState earlier) {
    Toolset toolset = stored.toolset();
    IdentityHashMap<CatalogEntry, OfferedTool> reusable = new IdentityHashMap<>();
    if (earlier != null) {
      earlier.offers.values().forEach(offer -> reusable.put(offer.entry(), offer));
    }
    String subject = Text.subject("toolset", toolset.name());
    NavigableMap<String, OfferedTool> offers = new TreeMap<>();
    List<DefinitionException> problems = new ArrayList<>();
    for (CatalogEntry member : members(toolset, tools).values()) {
      String name = member.tool().name();
      ToolOverride override = toolset.overrides().get(name);
      OfferedTool offer = override == null ? member.plain() : reusable.get(member);
      try {
        if (offer == null || (override != null && !override.equals(offer.override()))) {
          offer = OfferedTool.overridden(member, requireNonNull(override));
        }
      } catch (SchemaException e) {
        problems.add(
            new DefinitionException(subject + "the override of " + name + " " + e.getMessage()));
        continue;
      }
      OfferedTool holder = offers.putIfAbsent(offer.descriptor().name(), offer);
      if (holder != null) {
        problems.add(
            new DuplicateNameException(
                "%s%s and %s would both be called %s. Override the name of one."
                    .formatted(
                        subject, holder.entry().tool().name(), name, offer.descriptor().name())));
      }
    }
    return new ToolsetState(stored, offers, problems);
  }

  /** Returns the members that this process has, by registered name. */
  static NavigableMap<String, CatalogEntry> members(Toolset toolset, NameMap<CatalogEntry> tools) {
    NavigableMap<String, CatalogEntry> members = new TreeMap<>();
    for (String name : toolset.tools()) {
      CatalogEntry member = tools.get(name);
      if (member != null) {
        members.put(name, member);
      }
    }
    if (!toolset.connectors().isEmpty()) {
      tools.forEach(
          (name, tool) -> {
            if (tool.isIn(toolset)) {
              members.put(name, tool);
            }
          });
    }
    return members;
  }
}
