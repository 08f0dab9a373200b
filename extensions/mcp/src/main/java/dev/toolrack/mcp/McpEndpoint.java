package dev.toolrack.mcp;

import static java.util.Objects.requireNonNull;

import dev.toolrack.ToolView;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * MCP's Streamable HTTP transport, for any web server. The host routes, authenticates and reads the
 * body, and this does the rest. It keeps no sessions, so any node can answer any request.
 * Thread-safe; one serves any number of views, under one set of limits.
 */
public final class McpEndpoint implements AutoCloseable {
  private static final long TICK_MILLIS = 500;

  private final McpSettings settings;
  private final Dispatcher dispatcher;
  private final Set<HttpReply> open = ConcurrentHashMap.newKeySet();
  private final ScheduledExecutorService clock =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "toolrack-mcp-clock");
            thread.setDaemon(true);
            return thread;
          });
  private final Future<?> ticking;

  private McpEndpoint(McpSettings settings) {
    this.settings = settings;
    this.dispatcher = new Dispatcher(settings);
    this.ticking =
        clock.scheduleWithFixedDelay(
            () -> open.forEach(reply -> reply.tick(settings.writeTimeout())),
            TICK_MILLIS,
            TICK_MILLIS,
            TimeUnit.MILLISECONDS);
  }

  /** Returns an endpoint, which has threads of its own and must be closed. */
  public static McpEndpoint create(McpSettings settings) {
    return new McpEndpoint(requireNonNull(settings, "settings"));
  }

  /**
   * Starts to answer a request. It never blocks and runs no tool, so an event loop may call it.
   *
   * @param view what this client may use; only the same {@linkplain ToolView#caller() caller} id
   *     can cancel its calls
   * @param body the request's body; stop reading once it is over {@link
   *     McpSettings#maxMessageBytes()}
   * @return what to run if the client's connection closes before the response has ended
   */
  public Runnable handle(ToolView view, byte[] body, McpExchange exchange) {
    MirroredHeaders headers = new MirroredHeaders(exchange);
    HttpReply reply = new HttpReply(exchange, headers, open);
    Peer peer = new HttpPeer(view, exchange, headers, reply);
    open.add(reply);
    try {
      if (!settings.allowsOrigin(exchange.header("Origin"), exchange.header("Host"))) {
        throw RpcException.invalidRequest(
            403, "This Origin is not allowed. The server can list it with allowOrigin.");
      }
      if (exchange.method().equals("POST")) {
        checkBody(exchange.header("Content-Type"), body);
        reply.follow(dispatcher.dispatch(peer, MessageReader.read(body, body.length), reply));
      } else if (exchange.method().equals("GET")
          && peer.assumedRevision() != Revision.V2026_07_28) {
        headers.checkAcceptsStream();
        reply.follow(List.of(dispatcher.watch(peer, reply)));
        reply.beat();
      } else {
        throw RpcException.invalidRequest(
            405, "Send MCP messages with POST. There is no session to delete.");
      }
    } catch (RpcException e) {
      reply.fail(null, e);
    }
    return reply::disconnected;
  }

  private void checkBody(@Nullable String type, byte[] body) {
    if (body.length > settings.maxMessageBytes()) {
      throw RpcException.tooLarge(settings.maxMessageBytes());
    }
    // A web page can send other types to any server without the browser asking first.
    int end = type == null ? -1 : type.indexOf(';');
    if (type == null
        || !(end < 0 ? type : type.substring(0, end))
            .strip()
            .equalsIgnoreCase("application/json")) {
      throw RpcException.invalidRequest(415, "Content-Type must be application/json.");
    }
  }

  /**
   * Drains: refuses new calls, ends the notification streams, and waits for running calls. Those
   * that outlast {@link McpSettings#drainTimeout()} are interrupted. Closing twice does no harm.
   */
  @Override
  public void close() {
    dispatcher.close();
    ticking.cancel(false);
    clock.shutdown();
  }
}
