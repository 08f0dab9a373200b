package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Rack;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.Target;
import dev.toolrack.json.Json;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.rackfile.RackChanges;
import dev.toolrack.rackfile.RackFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack apply}. */
@Command(
    name = "apply",
    description = "Make the rack as a rack file says: all of it, or nothing.",
    footer = {
      "  toolrack apply --file rack.yaml --dry-run",
      "  toolrack apply --file rack.yaml --prune"
    })
final class ApplyCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  @Option(
      names = "--file",
      required = true,
      paramLabel = "FILE",
      description = "The rack file, in YAML.")
  Path file = Path.of("");

  @Option(names = "--dry-run", description = "Show what would change, and change nothing.")
  boolean dryRun;

  @Option(names = "--prune", description = "Remove what this file once made and no longer lists.")
  boolean prune;

  @Option(
      names = "--replace",
      description =
          "Go ahead even if it takes over what the file did not make, removes a tool that is in use, or loses a guard.")
  boolean replace;

  ApplyCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    RackChanges changes = changes();
    List<McpServer> commands =
        changes.commands().stream()
            .map(McpServer::fromJson)
            .filter(server -> !session.commands().has(server))
            .toList();
    if (!dryRun) {
      commands.forEach(session.commands()::keep);
      session.forgetCommands();
    }
    out.json(
        json(changes)
            .set("commandsSet", Output.array(commands.stream().map(McpServer::slug).toList())));
    changes.changes().forEach(change -> out.line(change.toString()));
    commands.forEach(
        server ->
            out.line(
                "set command "
                    + server.slug()
                    + ": "
                    + Json.parse(server.toJson()).path("command")));
    out.line(summary(changes.changes().size() + commands.size()));
    if (!changes.notes().isEmpty()) {
      out.heading("Notes");
      changes.notes().forEach(note -> out.line("  " + note));
    }
    AdditionSummary.printSecrets(session, changes.unsetSecrets(), Map.of(), changes.oauthFlows());
  }

  private RackChanges changes() {
    Rack rack = session.rack();
    RackFile rackFile =
        RackFile.at(file)
            .environment(session.shell().environment()::get)
            .targets(session.scriptTargets().toArray(Target[]::new))
            .targets(session.mcp())
            .downloadWith(session.http())
            .prune(prune);
    if (replace) {
      rackFile.accept(AdditionSummary.REPLACEABLE.toArray(Risk[]::new));
    }
    try (ProgressLine progress = ProgressLine.start(session.shell(), "Checking " + file)) {
      return dryRun ? rackFile.plan(rack) : rackFile.apply(rack);
    } catch (RiskException e) {
      throw new CommandException(
          e.reasons()
              + (AdditionSummary.REPLACEABLE.containsAll(e.risks())
                  ? " Pass --replace to go ahead."
                  : ""));
    }
  }

  private String summary(int changes) {
    if (changes == 0) {
      return "Nothing to change.";
    }
    return (dryRun ? "Would make " : "Made ") + Messages.count(changes, "change") + ".";
  }

  private ObjectNode json(RackChanges changes) {
    ObjectNode json = Output.object().put("dryRun", dryRun);
    ArrayNode list = json.putArray("changes");
    for (RackChanges.Change change : changes.changes()) {
      list.addObject()
          .put("action", change.action().name().toLowerCase(Locale.ROOT))
          .put("kind", change.kind().name().toLowerCase(Locale.ROOT))
          .put("name", change.name())
          .set("fields", Output.array(change.fields()));
    }
    json.set("notes", Output.array(changes.notes()));
    return json.set("secretsToSet", Output.array(changes.unsetSecrets()));
  }
}
