package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.Execution;
import dev.toolrack.Executions;
import dev.toolrack.Finding;
import dev.toolrack.Rack;
import dev.toolrack.Tool;
import dev.toolrack.Tools;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack tools}, with those of its commands that are short. */
@Command(
    name = "tools",
    description = "List, add, inspect, run and remove tools.",
    footer = {
      "  toolrack tools --search \"refund order\"",
      "  toolrack tools --app shop-api --tag orders"
    })
final class ToolsCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  @Option(
      names = {"--app", "--connector"},
      paramLabel = "SLUG",
      description = "Only the tools of this connector.")
  @Nullable String slug;

  @Option(
      names = "--search",
      paramLabel = "TEXT",
      description = "Only those with any of these words, best match first.")
  @Nullable String search;

  @Option(names = "--tag", paramLabel = "TAG", description = "Only those with this tag.")
  @Nullable String tag;

  ToolsCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    Rack rack = session.rack();
    if (slug != null && rack.connectors().registrationStatus(slug).isEmpty()) {
      throw CommandException.unknown("connector", slug, session.slugs());
    }
    ArrayNode json = Output.array();
    Table table = new Table("NAME", "STATUS", "CONNECTOR", "DESCRIPTION");
    for (Tool tool : search == null ? rack.tools().list() : rack.tools().search(search)) {
      ToolStatus status = ToolStatus.of(rack, tool);
      if ((slug == null || slug.equals(status.connector()))
          && (tag == null || tool.tags().contains(tag))) {
        json.add(status.toJson());
        table.add(
            tool.name(),
            Table.Cell.status(
                status.word() + (tool.requiresApproval() ? ", needs approval" : ""),
                status.isOffered()),
            Objects.toString(status.connector(), ""),
            tool.description().strip().lines().findFirst().orElse(""));
      }
    }
    rack.warnings().forEach(out::warn);
    out.json(json);
    out.table(
        table,
        rack.tools().list().isEmpty()
            ? "There are no tools yet. Add some with 'toolrack tools add', 'add-api' or 'add-code'."
            : "No tool matches.");
  }

  @Command(
      name = "logs",
      description = "Show the latest calls and their verdicts, newest first.",
      footer = "  toolrack tools logs --tool lookup_order --limit 5")
  void logs(
      @Option(
              names = "--tool",
              paramLabel = "TOOL",
              description = "Only calls of this tool, by its registered name.")
          @Nullable String tool,
      @Option(
              names = "--limit",
              paramLabel = "N",
              defaultValue = "20",
              description = "How many calls. The default is 20.")
          int limit) {
    if (limit < 1) {
      throw new WrongUsage("--limit must be at least 1.");
    }
    Executions query = session.rack().executions().limit(limit);
    DateTimeFormatter local =
        DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT)
            .withZone(ZoneId.systemDefault());
    ArrayNode json = Output.array();
    Table table = new Table("TIME", "VERDICT", "TOOL", "TOOK", "CALLER", "TOOLSET");
    for (Execution call : (tool == null ? query : query.tool(tool)).list()) {
      json.add(Json.parse(call.toJson()));
      table.add(
          local.format(call.time()),
          Table.Cell.status(call.verdict().name(), call.verdict() == Verdict.OK),
          call.tool(),
          call.duration().toMillis() + " ms",
          call.tenant().map(id -> id + "/").orElse("")
              + call.caller()
              + call.decidedBy().map(by -> " (decided by " + by + ")").orElse(""),
          call.toolset().orElse(""));
    }
    out.json(json);
    out.table(
        table,
        tool == null ? "No call has been logged." : "No call of " + tool + " has been logged.");
  }

  @Command(
      name = "enable",
      description = "Offer a tool again, unless its connector is disabled.",
      footer = "  toolrack tools enable lookup_order")
  void enable(@Parameters(paramLabel = "TOOL", description = "The tool.") String name) {
    session.rack().tools().enable(name);
    if (session.rack().tools().get(name).isPresent()) {
      printStatus(name);
    } else {
      // It is away, or it is a Java tool of an application that shares the store.
      out.json(Output.object().put("name", name).put("status", "enabled"));
      out.line("The tool " + name + " is not here, and is no longer disabled.");
    }
  }

  @Command(
      name = "disable",
      description = "Stop offering a tool, on running servers too.",
      footer = "  toolrack tools disable lookup_order")
  void disable(@Parameters(paramLabel = "TOOL", description = "The tool.") String name) {
    session.rack().tools().disable(session.tool(name).name());
    printStatus(name);
  }

  private void printStatus(String name) {
    ToolStatus status = ToolStatus.of(session.rack(), session.tool(name));
    out.json(status.toJson());
    out.line("The tool " + name + " is " + status.words() + ".");
  }

  @Command(
      name = "remove",
      description = "Remove a tool, or a connector with all its tools.",
      footer = {"  toolrack tools remove lookup_order", "  toolrack tools remove shop-api"})
  void remove(
      @Parameters(
              paramLabel = "SLUG_OR_TOOL",
              description = "If a tool and a connector share it, the tool.")
          String name) {
    Tools tools = session.rack().tools();
    boolean isTool = tools.get(name).isPresent();
    String owner = isTool ? tools.connectorOf(name).orElse(null) : name;
    // A connector goes with its last tool, which for a script is its only one.
    if (owner != null
        && session.slugs().contains(owner)
        && (!isTool || tools.inConnector(owner).size() == 1)) {
      new ConnectorsCommand(session).remove(owner);
    } else if (tools.remove(name)) {
      out.json(Output.object().putNull("connector").set("removed", Output.array().add(name)));
      out.line("Removed the tool " + name + ".");
    } else {
      throw CommandException.unknown(
          "tool or connector",
          name,
          Stream.concat(session.slugs().stream(), tools.list().stream().map(Tool::name)).toList());
    }
  }

  @Command(
      name = "lint",
      description = "Give advice on definitions that a model may misread.",
      footer = "  toolrack tools lint")
  void lint() {
    List<Finding> findings = session.rack().tools().lint();
    ArrayNode json = Output.array();
    for (Finding finding : findings) {
      json.addObject()
          .put("tool", finding.tool())
          .put("rule", finding.rule())
          .put("field", finding.field())
          .put("advice", finding.advice());
      out.line(finding.toString());
    }
    out.json(json);
    out.hint(
        Messages.count(findings.size(), "finding")
            + " in "
            + Messages.count(session.rack().tools().list().size(), "tool")
            + ".");
  }
}
