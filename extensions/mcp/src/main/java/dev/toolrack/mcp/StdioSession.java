package dev.toolrack.mcp;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.MessageReader.Payload;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import dev.toolrack.mcp.memory.MemoryBudgets;
import dev.toolrack.mcp.wire.Revision;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;

/** One client on a pair of streams. It may use both generations of the protocol at once. */
final class StdioSession implements Peer {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  private final ToolView view;
  private final McpSettings settings;
  private final MemoryBudgets budgets;
  private final Dispatcher dispatcher;
  private final LineWriter writer;
  private final CountDownLatch ended = new CountDownLatch(1);

  private volatile ElicitationModes modes = ElicitationModes.NONE;

  // Only the reading thread uses these.
  private @Nullable Revision revision;
  private boolean watching;
  private boolean saturated;

  StdioSession(ToolView view, McpSettings settings, OutputStream out) {
    this.view = view;
    this.settings = settings;
    this.budgets = settings.newBudgets(false);
    this.dispatcher = new Dispatcher(settings, budgets.answers(), false);
    this.writer = new LineWriter(out, this::clientLeft);
  }

  /** Neither a read nor a write can be interrupted, so each has a thread and this one waits. */
  void run(InputStream in) {
    Thread writing = start("toolrack-mcp-stdout", writer::run);
    Thread reading = start("toolrack-mcp-stdin", () -> read(in));
    try {
      ended.await();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    reading.interrupt();
    dispatcher.close();
    writer.close();
    try {
      writing.join(Math.max(PATIENCE.toMillis(), settings.drainTimeout().toMillis()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private static Thread start(String name, Runnable task) {
    Thread thread = new Thread(task, name);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  private void clientLeft() {
    dispatcher.cancelAll();
    ended.countDown();
  }

  private void read(InputStream in) {
    try {
      LineReader lines = new LineReader(in, settings.maxMessageBytes(), PATIENCE);
      boolean more = true;
      while (more) {
        more = serveNext(lines);
      }
    } catch (IOException | InterruptedException e) {
      LOG.log(Level.DEBUG, "Stopped reading from the MCP client", e);
    } catch (Throwable e) {
      LOG.log(Level.WARNING, "Could not read from the MCP client, so the session ends", e);
    } finally {
      ended.countDown();
    }
  }

  /** Starts on the next message. Returns false if there is none, or the session has ended. */
  private boolean serveNext(LineReader lines) throws IOException, InterruptedException {
    Claim body = budgets.bodies().claim(view.caller().qualifiedId());
    try {
      Payload payload = lines.next(body);
      if (payload == null || ended.getCount() == 0) {
        return false;
      }
      writer.awaitRoom();
      if (payload.messages().get(0).method().startsWith("tools/")) {
        // A burst waits its turn. But while no call ends, refuse at once: a cancellation may be
        // next.
        saturated = !dispatcher.awaitRoom(saturated ? Duration.ZERO : PATIENCE);
      }
      dispatcher.dispatch(this, payload, body, writer);
      return true;
    } finally {
      body.release();
    }
  }

  @Override
  public ToolView view() {
    return view;
  }

  @Override
  public @Nullable Revision assumedRevision() {
    return revision;
  }

  @Override
  public Object idScope() {
    return this;
  }

  @Override
  public @Nullable MirroredHeaders headers() {
    return null;
  }

  @Override
  public Map<String, String> traceContext() {
    return Map.of();
  }

  @Override
  public ElicitationModes elicitation() {
    return modes;
  }

  @Override
  public void negotiated(Revision revision, ElicitationModes modes) {
    this.modes = modes;
    this.revision = revision;
  }

  @Override
  public void initialized() {
    if (!watching) {
      dispatcher.watch(this, writer, () -> {});
      watching = true;
    }
  }
}
