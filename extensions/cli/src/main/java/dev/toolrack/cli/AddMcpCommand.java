package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.ToolException;
import dev.toolrack.mcptarget.McpListing;
import dev.toolrack.mcptarget.McpServer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack tools add-mcp}. */
@Command(
    name = "add-mcp",
    description = {
      "Add another MCP server's tools as a connector, or change how it is reached.",
      "Its definitions are pinned until 'toolrack connectors refresh' accepts new ones."
    },
    footer = {
      "  toolrack tools add-mcp --name Docs --url https://docs.example/mcp",
      "  toolrack tools add-mcp --name Notes --env HOME -- node notes.js"
    })
final class AddMcpCommand implements Runnable {
  private final CommandContext session;

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "Names the connector.")
  String name = "";

  @Option(names = "--url", paramLabel = "URL", description = "A server on Streamable HTTP.")
  @Nullable String url;

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "A header for every request. It may use {{secret:NAME}}.")
  List<String> headers = new ArrayList<>();

  @Option(
      names = "--env",
      paramLabel = "NAME[=VALUE]",
      description =
          "A variable for the command, which otherwise gets only PATH. It may use {{secret:NAME}}.")
  List<String> variables = new ArrayList<>();

  @Option(
      names = "--secret-host",
      paramLabel = "HOST",
      description = "Where the command sends secrets that are bound to hosts.")
  @Nullable String secretHost;

  @Option(names = "--prefix", paramLabel = "PREFIX", description = "Starts each tool's name.")
  @Nullable String prefix;

  @Option(
      names = "--timeout-ms",
      paramLabel = "N",
      description = "The time limit of a call. The default is 30000.")
  @Nullable Integer timeoutMs;

  @Option(
      names = "--trust-read-only",
      description = "Believe what the server says of its tools' side effects.")
  boolean trustReadOnly;

  @Option(names = "--replace", description = AdditionSummary.REPLACE)
  boolean replace;

  @Parameters(
      paramLabel = "COMMAND",
      description = "A server on stdio, after --. It runs in this folder.")
  List<String> command = new ArrayList<>();

  AddMcpCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    McpServer server = server();
    session.finishOnSignal();
    McpListing listing;
    try (ProgressLine progress =
        ProgressLine.start(session.shell(), "Asking the server for its tools")) {
      listing = session.mcp().allow(server).load(session.rack(), server, session.user(null));
    } catch (ToolException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
    AdditionSummary addition = AdditionSummary.register(session, listing.connector(), replace);
    if (session.tenantOption().isEmpty()) {
      session.commands().keep(server);
    }
    addition.printChanges();
    if (!addition.replaced().isEmpty()) {
      session
          .out()
          .hint(
              "Its settings are now only those given, and the server was not asked. Its definitions stay pinned: 'toolrack connectors refresh "
                  + server.slug()
                  + session.tenantOption()
                  + "' shows any new ones.");
    }
    session.out().json(addition.toJson().set("skipped", printSkipped(session.out(), listing)));
  }

  /** Returns them as JSON too. */
  static ArrayNode printSkipped(Output out, McpListing listing) {
    ArrayNode json = Output.array();
    if (!listing.skipped().isEmpty()) {
      out.heading("Skipped " + Messages.count(listing.skipped().size(), "tool"));
    }
    listing
        .skipped()
        .forEach(
            (tool, reason) -> {
              json.addObject().put("operation", tool).put("reason", reason);
              out.line("  " + tool + ": " + reason);
            });
    return json;
  }

  private McpServer server() {
    if ((url == null) == command.isEmpty()) {
      throw new WrongUsage("give either --url, or a command after --.");
    }
    if (url == null ? !headers.isEmpty() : (!variables.isEmpty() || secretHost != null)) {
      throw new WrongUsage("--header goes with --url. --env and --secret-host go with a command.");
    }
    McpServer server = url == null ? program() : McpServer.url(name, url);
    for (String header : headers) {
      Map.Entry<String, String> parts = ImportOptions.header(header);
      server = server.withHeader(parts.getKey(), parts.getValue());
    }
    server = prefix == null ? server : server.withPrefix(prefix);
    server = timeoutMs == null ? server : server.withTimeout(Duration.ofMillis(timeoutMs));
    return server.withTrustReadOnly(trustReadOnly);
  }

  private McpServer program() {
    McpServer server = McpServer.command(name, command).withDirectory(Path.of("").toAbsolutePath());
    Optional<String> path = session.shell().variable("PATH");
    server = path.isPresent() ? server.withEnv("PATH", path.get()) : server;
    for (String variable : variables) {
      String[] parts = variable.split("=", 2);
      server =
          server.withEnv(
              parts[0],
              parts.length == 2
                  ? parts[1]
                  : session
                      .shell()
                      .variable(variable)
                      .orElseThrow(
                          () -> new WrongUsage("--env names " + variable + ", which is not set.")));
    }
    return secretHost == null ? server : server.withSecretHost(secretHost);
  }
}
