package dev.toolrack.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a message a line, from one thread, so that no tool or listener waits for the client. */
final class LineWriter implements Outlet {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final int BACKLOG = 4096;
  private static final int SLICE = 1 << 16;

  private final OutputStream out;
  private final Runnable onFailure;
  private final Backlog backlog = new Backlog(BACKLOG);
  private boolean closed;

  LineWriter(OutputStream out, Runnable onFailure) {
    this.out = new BufferedOutputStream(out, SLICE);
    this.onFailure = onFailure;
  }

  @Override
  public synchronized void hint(String notification) {
    backlog.hint(notification);
    notifyAll();
  }

  @Override
  public synchronized void announce(String notification) {
    backlog.announce(notification);
    notifyAll();
  }

  @Override
  public void finish(int status, @Nullable String response, Runnable settled) {
    synchronized (this) {
      if (response != null && !closed) {
        backlog.add(response, settled);
        notifyAll();
        return;
      }
    }
    settled.run();
  }

  /** Holds back the reading of requests while the client is not reading the answers. */
  synchronized void awaitRoom() throws InterruptedException {
    while (backlog.isFull() && !closed) {
      wait();
    }
  }

  /** Lets {@link #run} return when it has written what is waiting. */
  synchronized void close() {
    closed = true;
    notifyAll();
  }

  void run() {
    List<Backlog.Entry> entries = List.of();
    try {
      for (entries = take(); !entries.isEmpty(); entries = take()) {
        for (Backlog.Entry entry : entries) {
          writeLine(entry.message());
        }
        out.flush();
        settle(entries);
        entries = List.of();
      }
    } catch (IOException | InterruptedException e) {
      giveUp(entries);
    } catch (Throwable e) {
      // Part of a line may be out, so nothing that followed could be read.
      giveUp(entries);
      LOG.log(Level.WARNING, "Could not write to the MCP client, so the session ends", e);
    }
  }

  /** Encodes in slices, so a large answer is not copied. Messages escape their surrogates. */
  private void writeLine(String message) throws IOException {
    for (int from = 0; from < message.length(); from += SLICE) {
      out.write(message.substring(from, Math.min(from + SLICE, message.length())).getBytes(UTF_8));
    }
    out.write('\n');
  }

  private void giveUp(List<Backlog.Entry> unwritten) {
    close();
    onFailure.run();
    settle(unwritten);
    settle(takeRest());
  }

  private static void settle(List<Backlog.Entry> entries) {
    entries.forEach(entry -> entry.settled().run());
  }

  private synchronized List<Backlog.Entry> take() throws InterruptedException {
    while (backlog.isEmpty() && !closed) {
      wait();
    }
    return takeRest();
  }

  private synchronized List<Backlog.Entry> takeRest() {
    notifyAll();
    return backlog.takeAll();
  }
}
