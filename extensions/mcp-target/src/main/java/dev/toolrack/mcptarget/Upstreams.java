package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;

/** The servers of one target: the host's commands, and the way from a call to its server. */
final class Upstreams {
  private static final int CHORE_THREADS = 8;
  private static final int MAX_CHORES = 1024;

  private final HttpTarget http;
  private final Map<String, McpServer> commands = new ConcurrentHashMap<>();
  private final LinkPool links = new LinkPool();
  private final Set<StdioWire> processes = ConcurrentHashMap.newKeySet();
  private final ThreadPoolExecutor chores =
      new ThreadPoolExecutor(
          CHORE_THREADS,
          CHORE_THREADS,
          1,
          TimeUnit.SECONDS,
          new LinkedBlockingQueue<>(MAX_CHORES),
          Upstreams::daemon,
          new ThreadPoolExecutor.DiscardPolicy());

  /** Takes an HTTP target of its own, since the rack may close its one first. */
  Upstreams(HttpTarget http) {
    this.http = http;
    chores.allowCoreThreadTimeOut(true);
  }

  static Thread daemon(Runnable task) {
    Thread thread = new Thread(null, task, "toolrack-mcp-target", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  void allow(McpServer server) {
    McpServer earlier = commands.put(server.slug(), server);
    if (earlier != null && !earlier.equals(server)) {
      links.close(new LinkPool.Group(true, server.slug()));
    }
  }

  boolean allows(McpServer server) {
    return server.equals(commands.get(server.slug()));
  }

  /** Returns a request's result. After a 401 it renews the call's secrets and asks once more. */
  JsonNode ask(
      McpServer server,
      String method,
      ObjectNode params,
      Map<String, String> mirrored,
      UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    while (true) {
      try (LinkPool.Lease lease = lease(server, call.call())) {
        return lease.link().ask(method, params, mirrored, call);
      } catch (UpstreamFailure e) {
        // A call renews its secrets only once.
        if (!e.isUnauthorized() || call.mayHaveRun() || !call.call().renewSecrets()) {
          throw e;
        }
      }
    }
  }

  private LinkPool.Lease lease(McpServer server, ToolCall call) throws UpstreamFailure {
    ServerAddress address = server.address();
    if (address == null) {
      McpServer command = commandFor(server, call);
      Map<String, String> environment = environmentOf(command, call);
      return links.lease(
          new LinkPool.Key(new LinkPool.Group(true, command.slug()), List.of(command, environment)),
          first -> start(command, environment, first));
    }
    ServerAddress.Filled filled = address.fill(call);
    // A session may hold state, so tenants never share one.
    LinkPool.Group group = new LinkPool.Group(false, call.caller().tenant().orElse(""));
    return links.lease(
        new LinkPool.Key(group, List.of(filled, call.tenantLimits().isPresent())),
        first -> new HttpWire(http, filled, chores));
  }

  /** Returns the host's command that a tool refers to. Nothing of the tool's goes into it. */
  McpServer commandFor(McpServer reference, ToolCall call) {
    if (call.tenantLimits().isPresent()) {
      throw new ToolException(
          Verdict.DENIED, "A tenant's own tool cannot use a command of the host's.");
    }
    McpServer command = commands.get(reference.slug());
    if (command == null) {
      throw new ToolException(
          "This node has no command for the MCP server "
              + reference.slug()
              + ", so nothing was run. The host must give it one. Retrying will not help.");
    }
    return command;
  }

  private static Map<String, String> environmentOf(McpServer command, ToolCall call) {
    String host = command.secretHost();
    UnaryOperator<String> secrets =
        name -> {
          if (call.isTenantsSecret(name)) {
            throw new ToolException(
                Verdict.DENIED,
                "The secret "
                    + Json.write(name)
                    + " is each tenant's own, and a tenant cannot set a command's environment.");
          }
          return host == null ? call.secret(name) : call.secret(name, host);
        };
    Map<String, String> environment = new HashMap<>();
    command.environment().forEach((name, value) -> environment.put(name, value.render(secrets)));
    return environment;
  }

  private Wire start(McpServer command, Map<String, String> environment, UpstreamCall call)
      throws UpstreamFailure {
    processes.removeIf(StdioWire::isGone);
    StdioWire started = StdioWire.start(command, environment, call);
    processes.add(started);
    return started;
  }

  void close() {
    links.close();
    processes.forEach(StdioWire::close);
    chores.shutdown();
    // A host that is shutting down has often interrupted this thread, and still wants no orphan.
    boolean interrupted = Thread.interrupted();
    try {
      for (StdioWire process : processes) {
        process.awaitGone();
      }
      chores.awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
    } finally {
      chores.shutdownNow();
      http.close();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
