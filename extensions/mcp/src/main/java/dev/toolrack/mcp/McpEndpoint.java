package dev.toolrack.mcp;

import static java.util.Objects.requireNonNull;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.MessageReader.Payload;
import dev.toolrack.mcp.memory.BodyException;
import dev.toolrack.mcp.memory.IncomingBody;
import dev.toolrack.mcp.memory.MemoryBudgets;
import dev.toolrack.mcp.memory.ReceivedBody;
import dev.toolrack.mcp.wire.Revision;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * MCP's Streamable HTTP transport, for any web server. The host routes, authenticates and reads the
 * body, and this does the rest. It keeps no sessions, so any node can answer any request.
 * Thread-safe; one serves any number of views, under one set of limits.
 */
public final class McpEndpoint implements AutoCloseable {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final long TICK_MILLIS = 500;

  private final McpSettings settings;
  private final MemoryBudgets budgets;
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
    this.budgets = settings.newBudgets(true);
    this.dispatcher = new Dispatcher(settings, budgets.answers(), true);
    this.ticking =
        clock.scheduleWithFixedDelay(this::tick, TICK_MILLIS, TICK_MILLIS, TimeUnit.MILLISECONDS);
  }

  private void tick() {
    try {
      budgets.expireUploads();
      open.forEach(reply -> reply.tick(settings.writeTimeout()));
    } catch (Throwable e) {
      // A task that throws is never run again, and no client would time out from then on.
      LOG.log(Level.WARNING, "Could not check on the MCP clients", e);
    }
  }

  /** Returns an endpoint, which has threads of its own and must be closed. */
  public static McpEndpoint create(McpSettings settings) {
    return new McpEndpoint(requireNonNull(settings, "settings"));
  }

  /**
   * Starts to answer a request. It never blocks and runs no tool, so an event loop may call it.
   *
   * @param view what this client may use; only the same {@linkplain ToolView#caller() caller} id in
   *     the same tenant can cancel its calls, or answer their questions
   * @param body the request's body; stop reading once it is over {@link
   *     McpSettings#maxMessageBytes()}. From here on it counts against {@link
   *     McpSettings.Builder#maxHeldBodyBytes}.
   * @return what to run if the client's connection closes before the response has ended
   */
  public Runnable handle(ToolView view, byte[] body, McpExchange exchange) {
    return answer(
        view,
        () -> budgets.admit(view.caller().qualifiedId(), body, settings.maxMessageBytes()),
        exchange);
  }

  /**
   * Internal: like {@link #handle}, for an upload that has ended or failed.
   *
   * @hidden
   */
  @SuppressWarnings({
    "exports",
    "InvalidBlockTag"
  }) // It is only for the servlet and the standalone server.
  public Runnable handleUpload(ToolView view, IncomingBody upload, McpExchange exchange) {
    return answer(view, upload::finish, exchange);
  }

  /**
   * Internal: returns the budgets, so that a body can count while it is read.
   *
   * @hidden
   */
  @SuppressWarnings({
    "exports",
    "InvalidBlockTag"
  }) // It is only for the servlet and the standalone server.
  public MemoryBudgets budgets() {
    return budgets;
  }

  private Runnable answer(ToolView view, Supplier<ReceivedBody> received, McpExchange exchange) {
    MirroredHeaders headers = new MirroredHeaders(exchange);
    HttpReply reply = new HttpReply(exchange, headers, open);
    Peer peer = new HttpPeer(view, exchange, headers, reply);
    open.add(reply);
    ReceivedBody body = null;
    try {
      body = received.get();
      if (!settings.allowsOrigin(exchange.header("Origin"), exchange.header("Host"))) {
        throw RpcException.invalidRequest(
            403, "This Origin is not allowed. The server can list it with allowOrigin.");
      }
      if (exchange.method().equals("POST")) {
        checkType(exchange.header("Content-Type"));
        Payload payload = MessageReader.read(body.bytes(), body.bytes().length);
        reply.follow(dispatcher.dispatch(peer, payload, body.claim(), reply));
      } else if (exchange.method().equals("GET")
          && peer.assumedRevision() != Revision.V2026_07_28) {
        headers.checkAcceptsStream();
        reply.follow(List.of(dispatcher.watch(peer, reply, reply::beat)));
      } else {
        throw RpcException.invalidRequest(
            405, "Send MCP messages with POST. There is no session to delete.");
      }
    } catch (RpcException e) {
      reply.fail(null, e);
    } catch (BodyException e) {
      reply.fail(null, RpcException.of(e));
    } finally {
      if (body != null) {
        body.claim().release();
      }
    }
    return reply::disconnected;
  }

  private static void checkType(@Nullable String type) {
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
