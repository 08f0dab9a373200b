package dev.toolrack.cli;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Limits;
import dev.toolrack.Mode;
import dev.toolrack.Rack;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack tools run}. */
@Command(
    name = "run",
    description = "Call a tool as a model would, and print its result.",
    footer = {
      "  toolrack tools run lookup_order --args '{\"order_id\": \"A-17\"}'",
      "  toolrack tools run find_order --toolset support --args - < arguments.json"
    })
final class RunCommand implements Callable<Integer> {
  private final CommandContext session;
  private final Output out;

  @Parameters(paramLabel = "TOOL", description = "Its name, as the toolset has it if one is given.")
  String name = "";

  @Option(
      names = "--args",
      paramLabel = "JSON",
      description = "An object, or - to read it from standard input. The default is {}.")
  String arguments = "{}";

  @Option(
      names = "--toolset",
      paramLabel = "SET",
      description = "Call it as a client of this toolset does.")
  @Nullable String toolset;

  @Option(
      names = "--dry-run",
      description = "Print the request with its secrets masked, and send nothing.")
  boolean dryRun;

  RunCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public Integer call() {
    String text =
        arguments.equals("-")
            ? Input.text(session.shell(), Limits.defaults().maxArgumentBytes() / 1024)
            : arguments;
    ToolView listed = session.view(toolset).as(CommandContext.localCaller("cli"));
    // An operator can call a member that a model would have to search for.
    ToolView view = listed.get(name).isPresent() ? listed : listed.withMode(Mode.LIST);
    session.finishOnSignal();
    ToolResult result;
    try (ProgressLine progress = ProgressLine.start(session.shell(), "Running " + name)) {
      result = dryRun ? view.dryRun(name, text) : view.call(name, text);
    }
    int status = new ResultPrinter(session).print(result);
    if (result.verdict() == Verdict.FAILED || result.verdict() == Verdict.DENIED) {
      suggestSecrets(result.verdict());
    }
    return status;
  }

  private void suggestSecrets(Verdict verdict) {
    Rack rack = session.rack();
    String registered = name;
    if (toolset != null) {
      for (Map.Entry<String, ToolOverride> override :
          session.toolset(toolset).overrides().entrySet()) {
        if (override.getValue().name().equals(Optional.of(name))) {
          registered = override.getKey();
        }
      }
    }
    for (String secret :
        rack.tools().get(registered).map(HttpTarget::secretsOf).orElse(List.of())) {
      if (!session.suppliesSecret(registered, secret)) {
        continue;
      }
      AllowedHosts hosts = rack.secrets().allowedHosts(secret).orElse(null);
      if (hosts == null) {
        out.hint("Run '" + SecretsCommand.toSet(session, secret) + "'.");
      } else if (verdict == Verdict.DENIED && !hosts.equals(AllowedHosts.any())) {
        out.hint(secret + " is for " + hosts + " only. To change that, set it again with --host.");
      }
    }
  }
}
