package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Mode;
import dev.toolrack.Rack;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolView;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code toolrack toolsets} and its commands. */
@Command(
    name = "toolsets",
    description = "List and change toolsets: what one kind of client is offered.",
    footer = {"  toolrack toolsets", "  toolrack toolsets add support lookup_order"})
final class ToolsetsCommand implements Runnable {
  private static final String MEMBER =
      "A tool's registered name, or a connector's slug for all its tools.";

  private final CommandContext session;
  private final Output out;

  ToolsetsCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    ArrayNode json = Output.array();
    Table table = new Table("TOOLSET", "MEMBER", "OVERRIDE");
    for (Toolset set : session.rack().toolsets().list()) {
      json.add(toJson(set));
      String settings = ToolsetSettings.describe(set);
      if (!settings.isEmpty()) {
        table.add(set.name(), "(settings)", settings);
      }
      set.connectors().forEach(slug -> table.add(set.name(), slug + " (connector)", ""));
      Set<String> tools = new TreeSet<>(set.tools());
      tools.addAll(set.overrides().keySet());
      tools.forEach(tool -> table.add(set.name(), tool, describe(set.overrides().get(tool))));
      if (tools.isEmpty() && set.connectors().isEmpty()) {
        table.add(set.name(), "", "");
      }
    }
    out.json(json);
    out.table(
        table, "There are no toolsets yet. Make one with 'toolrack toolsets add SET TOOL...'.");
  }

  private static String describe(@Nullable ToolOverride override) {
    List<String> parts = new ArrayList<>();
    if (override != null) {
      override.name().ifPresent(name -> parts.add("as " + name));
      override.fixedArguments().keySet().forEach(parameter -> parts.add("fixes " + parameter));
      if (override.requiresApproval()) {
        parts.add("needs approval");
      }
      override.response().ifPresent(filter -> parts.add("keeps " + filter.toJson()));
      override.description().ifPresent(text -> parts.add(Json.write(text)));
    }
    return String.join(", ", parts);
  }

  @Command(
      name = "add",
      description = "Add tools to a toolset, which is created if it is new.",
      footer = {
        "  toolrack toolsets add support lookup_order shipping_cost",
        "  toolrack toolsets add support shop-api"
      })
  void add(
      @Parameters(index = "0", paramLabel = "SET", description = "The toolset.") String set,
      @Parameters(index = "1..*", arity = "1..*", paramLabel = "TOOL", description = MEMBER)
          List<String> names) {
    Rack rack = session.rack();
    Set<String> slugs = new TreeSet<>(session.slugs());
    slugs.removeIf(slug -> !names.contains(slug) || rack.tools().get(slug).isPresent());
    // Tools go first, since a name that is neither a tool nor a slug is refused there.
    rack.toolsets().add(set, without(names, slugs));
    slugs.forEach(slug -> rack.toolsets().addConnector(set, slug));
    report(set);
  }

  @Command(
      name = "remove",
      description = "Take tools out of a toolset, with their overrides.",
      footer = "  toolrack toolsets remove support shipping_cost")
  void remove(
      @Parameters(index = "0", paramLabel = "SET", description = "The toolset.") String set,
      @Parameters(index = "1..*", arity = "1..*", paramLabel = "TOOL", description = MEMBER)
          List<String> names) {
    Toolsets toolsets = session.rack().toolsets();
    Set<String> slugs = new TreeSet<>(session.toolset(set).connectors());
    slugs.retainAll(names);
    toolsets.removeTools(set, without(names, slugs));
    slugs.forEach(slug -> toolsets.removeConnector(set, slug));
    report(set);
  }

  private static String[] without(List<String> names, Set<String> slugs) {
    return names.stream().filter(name -> !slugs.contains(name)).distinct().toArray(String[]::new);
  }

  @Command(
      name = "delete",
      description = "Delete a toolset. Its tools stay, and its API keys lose it for good.",
      footer = "  toolrack toolsets delete support")
  void delete(@Parameters(paramLabel = "SET", description = "The toolset.") String set) {
    session.rack().toolsets().remove(session.toolset(set).name());
    out.json(Output.object().put("deleted", set));
    out.line("Deleted the toolset " + set + ".");
  }

  @Command(
      name = "override",
      description = {
        "Change what a toolset's clients see of a tool, may set, and get back.",
        "What is not given stays as it is. An empty value restores the tool's own."
      },
      footer = {
        "  toolrack toolsets override support lookup_order --name find_order",
        "  toolrack toolsets override support lookup_order --fixed 'region=\"eu\"'",
        "  toolrack toolsets override support lookup_order --fields id,status"
      })
  void override(
      @Parameters(index = "0", paramLabel = "SET", description = "The toolset.") String set,
      @Parameters(index = "1", paramLabel = "TOOL", description = "A member's registered name.")
          String tool,
      @Mixin OverrideOptions options) {
    ToolOverride none = ToolOverride.builder().build();
    options.check();
    ToolOverride override =
        options.applyTo(
            session.toolset(set).overrides().getOrDefault(session.tool(tool).name(), none));
    if (override.equals(none)) {
      session.rack().toolsets().removeOverride(set, tool);
    } else {
      session.rack().toolsets().override(set, tool, override);
    }
    out.json(toJson(session.toolset(set)));
    out.line(
        "The toolset "
            + set
            + " offers "
            + tool
            + (override.equals(none) ? " as it was registered" : " (" + describe(override) + ")")
            + ".");
  }

  @Command(
      name = "configure",
      description = {
        "Change how a toolset offers its tools, and how it guards them.",
        "What is not given stays as it is."
      },
      footer = {
        "  toolrack toolsets configure github --mode code",
        "  toolrack toolsets configure support --mode search --pin lookup_order",
        "  toolrack toolsets configure support --approve writes --rate 60/min"
      })
  void configure(
      @Parameters(paramLabel = "SET", description = "The toolset.") String set,
      @Mixin ToolsetSettings settings) {
    settings.check();
    session.rack().toolsets().configure(session.toolset(set).name(), settings::applyTo);
    report(set);
  }

  private void report(String set) {
    String settings = ToolsetSettings.describe(session.toolset(set));
    ToolView members = session.view(set).withMode(Mode.LIST).withMaxResultChars(0);
    out.json(toJson(session.toolset(set)));
    out.line(
        "The toolset "
            + set
            + " offers "
            + Messages.count(members.list().size(), "tool")
            + (settings.isEmpty() ? "." : " (" + settings + ")."));
  }

  private static ObjectNode toJson(Toolset set) {
    ObjectNode json = Output.object().put("name", set.name()).setAll(set.toJson());
    ObjectNode overrides = json.putObject("overrides");
    set.overrides()
        .forEach(
            (tool, override) ->
                overrides
                    .putObject(tool)
                    .putNull("name")
                    .putNull("description")
                    .setAll(override.toJson()));
    return json;
  }
}
