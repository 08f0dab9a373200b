package dev.toolrack.cli;

import dev.toolrack.Mode;
import dev.toolrack.Rack;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcp.McpSettings;
import dev.toolrack.mcp.McpStdio;
import dev.toolrack.server.AdminSettings;
import dev.toolrack.server.ApiKeys;
import dev.toolrack.server.ToolrackServer;
import java.io.UncheckedIOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code toolrack serve}. */
@Command(
    name = "serve",
    description = {
      "Serve the tools to MCP clients, over HTTP or on stdio.",
      "Changes made with other commands apply at once."
    },
    customSynopsis = {
      "toolrack serve [--port=N] [--bind=ADDRESS] [--allow-host=NAME]...",
      "                      [--no-auth] [--mode=MODE] [--max-log-records=N]",
      "                      [--ignore-argument=NAME]... [--json]",
      "                      [--tls-cert=FILE [--tls-key=FILE]] [--public-url=URL]",
      "                      [--issuer=URL --audience=URI [--tenant-claim=NAME]",
      "                      [--browser-client=ID]]",
      "       toolrack serve --stdio [--toolset=SET] [--tenant=ID] [--mode=MODE]",
      "                      [--max-log-records=N] [--ignore-argument=NAME]..."
    },
    footer = {
      "  toolrack serve",
      "  toolrack serve --bind 0.0.0.0 --port 9000 --allow-host tools.example",
      "  toolrack serve --issuer https://id.example --audience https://tools.example",
      "  toolrack serve --stdio --toolset support"
    })
final class ServeCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  @Option(
      names = "--port",
      paramLabel = "N",
      description = "The default is 8080, and 0 takes any free port.")
  @Nullable Integer port;

  @Option(
      names = "--bind",
      paramLabel = "ADDRESS",
      description = "The address to listen on. The default is 127.0.0.1.")
  @Nullable String bind;

  @Option(
      names = "--allow-host",
      paramLabel = "NAME",
      description =
          "A name that clients use for this server, besides localhost and IP addresses. Can be repeated.")
  List<String> hosts = new ArrayList<>();

  @Option(
      names = "--no-auth",
      description = "Ask for no API key. Only on loopback, and without the admin API.")
  boolean noAuth;

  @Option(names = "--stdio", description = "Serve the one client that started this process.")
  boolean stdio;

  @Option(
      names = "--toolset",
      paramLabel = "SET",
      description = "With --stdio, serve only this toolset.")
  @Nullable String toolset;

  @Option(
      names = "--mode",
      paramLabel = "MODE",
      converter = ModeName.class,
      description = "Offer the tools in list, search or code mode, whatever a toolset says.")
  @Nullable Mode mode;

  @Option(
      names = "--max-log-records",
      paramLabel = "N",
      description =
          "Delete all but the newest N calls from the log, every minute. By default all are kept.")
  @Nullable Long maxLogRecords;

  @Option(
      names = "--ignore-argument",
      paramLabel = "NAME",
      description = "An argument that a client adds to every call, to be dropped. Can be repeated.")
  List<String> ignoredArguments = new ArrayList<>();

  @Mixin AccessOptions access = new AccessOptions();

  ServeCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    if (stdio) {
      serveStdio();
    } else {
      serveHttp();
    }
  }

  private Toolrack open() {
    if (maxLogRecords != null && maxLogRecords < 1) {
      throw new WrongUsage("--max-log-records must be at least 1.");
    }
    Toolrack rack = session.open(maxLogRecords, ignoredArguments);
    session.rack().warnings().forEach(out::warn);
    session.finishOnSignal();
    return rack;
  }

  private void serveStdio() {
    if (port != null || bind != null || noAuth || !hosts.isEmpty() || !access.isEmpty()) {
      throw new WrongUsage(
          "--stdio listens on no port, so it takes no option for a port, a host, TLS or keys.");
    }
    open();
    ToolView view = session.view(toolset).as(CommandContext.localCaller("stdio"));
    Shell shell = session.shell();
    if (shell.terminal().in()) {
      out.hint(
          "Waiting for MCP messages on standard input. Give this command to a client, or stop with Ctrl-C.");
    }
    try (LoopbackCallback callback =
        hasSignIns() ? LoopbackCallback.open(session.oauth(), session.user(null), null) : null) {
      McpStdio.serve(
          mode == null ? view : view.withMode(mode),
          McpSettings.defaults(),
          shell.in(),
          shell.out());
    }
  }

  private boolean hasSignIns() {
    return Stream.of(session.wholeRack(), session.rack())
        .map(Rack::secrets)
        .anyMatch(
            secrets ->
                secrets.names().stream()
                    .flatMap(name -> secrets.settings(name).stream())
                    .anyMatch(client -> client.path("settings").has("authorizeUrl")));
  }

  private void serveHttp() {
    session.refuseTenant("over HTTP, each API key names its own tenant.");
    if (toolset != null) {
      throw new WrongUsage("--toolset goes with --stdio. Over HTTP, each toolset is at /mcp/SET.");
    }
    if (port != null && (port < 0 || port > 65_535)) {
      throw new WrongUsage("--port must be from 0 to 65535.");
    }
    access.check(noAuth);
    InetAddress address = address(Objects.requireNonNullElse(bind, "127.0.0.1"), noAuth);
    Toolrack rack = open();
    try (HttpTarget http = session.http().build();
        ToolrackServer server = start(rack, address, http)) {
      announce(rack, server.uri(), address);
      new CountDownLatch(1).await();
    } catch (InterruptedException expected) {
      // A signal, which is how a server is told to stop.
    }
  }

  static InetAddress address(String name, boolean noAuth) {
    try {
      InetAddress address = InetAddress.getByName(name);
      if (noAuth && !address.isLoopbackAddress()) {
        throw new WrongUsage("--no-auth is for loopback only. On " + name + ", use API keys.");
      }
      return address;
    } catch (UnknownHostException e) {
      throw new WrongUsage("--bind must be an address of this machine, such as 127.0.0.1.");
    }
  }

  private ToolrackServer start(Toolrack rack, InetAddress address, HttpTarget http) {
    ToolrackServer.Builder server = ToolrackServer.builder(rack).bind(address);
    hosts.forEach(server::allowHost);
    if (port != null) {
      server.port(port);
    }
    if (mode != null) {
      server.mode(mode);
    }
    if (noAuth) {
      server.withoutAuthentication();
    } else {
      AdminSettings.Builder admin = AdminSettings.builder().mcpServers(session.mcp());
      session.scriptTargets().forEach(admin::scripts);
      server.adminApi(admin.downloadWith(session.http()).build()).signIns(session.oauth());
    }
    try {
      access.applyTo(server, http);
      return server.start();
    } catch (UncheckedIOException e) {
      throw new CommandException(
          e.getMessage()
              + (e.getCause() instanceof BindException || access.certificate == null
                  ? ". Choose another --port or --bind."
                  : access.key == null
                      ? ". If the key has a file of its own, give --tls-key."
                      : "."));
    }
  }

  private void announce(Toolrack rack, URI uri, InetAddress address) {
    if (!noAuth
        && access.issuer == null
        && ApiKeys.of(rack).list().isEmpty()
        && rack.tenants().list().isEmpty()) {
      out.warn("there is no API key yet. Make one with 'toolrack keys create NAME --admin'.");
    }
    if (!address.isLoopbackAddress() && access.certificate == null) {
      out.warn(
          "other machines can connect, over plain HTTP. Give --tls-cert, or put a proxy with TLS in front.");
    }
    if (!address.isLoopbackAddress()
        && access.publicUrl == null
        && access.audience == null
        && hasSignIns()) {
      out.warn("browsers on other machines cannot finish a sign-in. Give --public-url.");
    }
    out.json(Output.object().put("url", uri.toString()));
    out.line(
        "Serving " + Messages.count(rack.view().list().size(), "tool") + " at " + uri + "/mcp");
    for (Toolset set : rack.toolsets().list()) {
      out.line("Toolset " + set.name() + " at " + uri + "/mcp/" + set.name());
    }
    if (!noAuth) {
      out.line("Admin API at " + uri + "/api/v1");
    }
  }
}
