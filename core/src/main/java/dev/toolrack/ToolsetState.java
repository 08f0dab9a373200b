package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.schema.SchemaException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A toolset resolved against the catalog.
 *
 * @param offers its tools, by the name that a client calls
 * @param problems why a member is not among them
 */
record ToolsetState(
    StoredToolset stored, NavigableMap<String, Offer> offers, List<DefinitionException> problems) {

  Toolset toolset() {
    return stored.toolset();
  }

  /** Resolves a toolset, and takes from {@code earlier} each offer that has not changed. */
  static ToolsetState resolve(
      StoredToolset stored, NameMap<Installed> tools, @Nullable ToolsetState earlier) {
    Toolset toolset = stored.toolset();
    IdentityHashMap<Installed, Offer> reusable = new IdentityHashMap<>();
    if (earlier != null) {
      earlier.offers.values().forEach(offer -> reusable.put(offer.installed(), offer));
    }
    String subject = DefinitionException.subject("toolset", toolset.name());
    NavigableMap<String, Offer> offers = new TreeMap<>();
    List<DefinitionException> problems = new ArrayList<>();
    for (Installed member : members(toolset, tools).values()) {
      String name = member.tool().name();
      ToolOverride override = toolset.overrides().get(name);
      Offer offer = override == null ? member.plain() : reusable.get(member);
      try {
        if (offer == null || (override != null && !override.equals(offer.override()))) {
          offer = Offer.overridden(member, requireNonNull(override));
        }
      } catch (SchemaException e) {
        problems.add(
            new DefinitionException(subject + "the override of " + name + " " + e.getMessage()));
        continue;
      }
      Offer holder = offers.putIfAbsent(offer.descriptor().name(), offer);
      if (holder != null) {
        problems.add(
            new DuplicateNameException(
                "%s%s and %s would both be called %s. Override the name of one."
                    .formatted(
                        subject,
                        holder.installed().tool().name(),
                        name,
                        offer.descriptor().name())));
      }
    }
    return new ToolsetState(stored, offers, problems);
  }

  /** Returns the members that this process has, by registered name. */
  static NavigableMap<String, Installed> members(Toolset toolset, NameMap<Installed> tools) {
    NavigableMap<String, Installed> members = new TreeMap<>();
    for (String name : toolset.tools()) {
      Installed member = tools.get(name);
      if (member != null) {
        members.put(name, member);
      }
    }
    if (!toolset.connectors().isEmpty()) {
      tools.forEach(
          (name, tool) -> {
            if (toolset.includesConnector(tool.connector())) {
              members.put(name, tool);
            }
          });
    }
    return members;
  }
}
