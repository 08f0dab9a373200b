package dev.toolrack.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The response to one HTTP request: plain JSON if the answer is quick and comes alone, and
 * otherwise an event stream. The exchange and the requests are never called with this object's lock
 * held.
 */
final class HttpReply implements Outlet {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final Map<String, String> JSON = Map.of("Content-Type", "application/json");
  private static final Map<String, String> EVENTS =
      Map.of(
          "Content-Type",
          "text/event-stream",
          "Cache-Control",
          "no-store",
          "X-Accel-Buffering",
          "no");
  private static final String EVENT = "event: message\ndata: ";
  private static final int BACKLOG = 64;
  private static final int TICKS_BETWEEN_IDLE_BEATS = 20;

  /** Padding settles the status, so it begins only when the connection is about to look idle. */
  private static final int TICKS_BEFORE_PADDING = 100;

  private record Write(int status, @Nullable Map<String, String> head, String text, boolean last) {}

  private final McpExchange exchange;
  private final MirroredHeaders request;
  private final Set<HttpReply> open;

  private final Backlog backlog = new Backlog(BACKLOG);
  private Map<String, String> jsonHead = JSON;
  private List<OpenRequest> followed = List.of();
  private int status;
  private @Nullable String response;
  private @Nullable Runnable settled;
  private boolean beatDue;
  private boolean padding;
  private boolean streaming;
  private boolean writing;
  private long writingSince;
  private boolean over;
  private int ticks;

  HttpReply(McpExchange exchange, MirroredHeaders request, Set<HttpReply> open) {
    this.exchange = exchange;
    this.request = request;
    this.open = open;
  }

  synchronized void addHeader(String name, String value) {
    jsonHead = new HashMap<>(jsonHead);
    jsonHead.put(name, value);
  }

  /** Names the requests to tell if the client goes away. */
  void follow(List<OpenRequest> requests) {
    synchronized (this) {
      followed = requests;
      if (!over || settled != null) {
        return;
      }
    }
    requests.forEach(OpenRequest::disconnected);
  }

  @Override
  public void hint(String notification) {
    queue(() -> backlog.hint(notification));
  }

  @Override
  public void announce(String notification) {
    queue(() -> backlog.announce(notification));
  }

  /**
   * Sends a comment, which keeps proxies waiting and is how a servlet learns that a client left.
   */
  void beat() {
    queue(() -> beatDue = !writing);
  }

  /** Keeps the connection of a client that takes only JSON from being closed as idle. */
  private void pad() {
    synchronized (this) {
      if (settled != null) {
        return;
      }
      padding = true;
      beatDue = true;
    }
    pump();
  }

  private void queue(Runnable change) {
    if (!isOver() && request.acceptsStream() && exchange.isStillAuthorized()) {
      synchronized (this) {
        if (settled == null) {
          change.run();
        }
      }
      pump();
    }
  }

  private synchronized boolean isOver() {
    return over;
  }

  @Override
  public void finish(int status, @Nullable String response, Runnable settled) {
    if (status == 405) {
      addHeader("Allow", "GET, POST");
    } else if (status == 503) {
      addHeader("Retry-After", "1");
    }
    boolean lost;
    synchronized (this) {
      lost = over;
      if (!lost) {
        this.status = status;
        this.response = response;
        this.settled = settled;
      }
    }
    if (lost) {
      settled.run();
    } else {
      pump();
    }
  }

  private void pump() {
    try {
      Write write = next();
      if (write == null) {
        return;
      }
      // The callback must not keep the text while a slow client reads the bytes.
      boolean last = write.last;
      if (write.head != null) {
        exchange.head(write.status, write.head);
      }
      exchange
          .write(write.text.getBytes(UTF_8), last)
          .whenComplete((done, failure) -> written(last, failure == null));
    } catch (RuntimeException e) {
      LOG.log(Level.DEBUG, "Could not write to an MCP client", e);
      drop(OpenRequest::disconnected);
    } catch (OutOfMemoryError e) {
      drop(OpenRequest::disconnected);
      LOG.log(Level.WARNING, "The heap had no room to write to an MCP client", e);
    }
  }

  private synchronized @Nullable Write next() {
    boolean last = settled != null;
    if (over || writing || (!last && !beatDue && backlog.isEmpty())) {
      return null;
    }
    writing = true;
    writingSince = System.nanoTime();
    String answer = response;
    response = null;
    if (padding) {
      // JSON may begin with white space.
      return streamed(jsonHead, answer == null ? " " : answer, last);
    }
    if (last && !streaming && backlog.isEmpty() && (answer != null || status != 200)) {
      return answer == null
          ? new Write(status, Map.of(), "", true)
          : new Write(status, jsonHead, answer, true);
    }
    // A cancelled request comes here too: only a stream can end with no answer.
    StringBuilder events = new StringBuilder(beatDue ? ":\n\n" : "");
    backlog.takeAll().forEach(entry -> events.append(EVENT).append(entry.message()).append("\n\n"));
    // An answer can be large, and concatenation copies it only once.
    String text = answer == null ? events.toString() : events + EVENT + answer + "\n\n";
    return streamed(EVENTS, text, last);
  }

  private synchronized Write streamed(Map<String, String> head, String text, boolean last) {
    Write write = new Write(200, streaming ? null : head, text, last);
    streaming = true;
    beatDue = false;
    return write;
  }

  private void written(boolean last, boolean succeeded) {
    if (!succeeded) {
      drop(OpenRequest::disconnected);
    } else if (last) {
      end(request -> {});
    } else {
      synchronized (this) {
        writing = false;
      }
      pump();
    }
  }

  void tick(Duration writeTimeout) {
    boolean stalled;
    boolean due;
    boolean longSilent;
    boolean idle;
    List<OpenRequest> requests;
    synchronized (this) {
      ticks++;
      requests = followed;
      stalled =
          writing && Duration.ofNanos(System.nanoTime() - writingSince).compareTo(writeTimeout) > 0;
      idle = followed.size() == 1 && followed.get(0) instanceof ToolListWatch;
      due = !followed.isEmpty() && ticks > 1 && (!idle || ticks % TICKS_BETWEEN_IDLE_BEATS == 0);
      longSilent = ticks >= TICKS_BEFORE_PADDING && ticks % TICKS_BETWEEN_IDLE_BEATS == 0;
    }
    try {
      if (stalled) {
        drop(OpenRequest::disconnected);
      } else if (!isOver()
          && (!exchange.isStillAuthorized() || (idle && !exchange.mayKeepListening()))) {
        requests.forEach(OpenRequest::revoked);
      } else if (due && longSilent && !request.acceptsStream()) {
        pad();
      } else if (due) {
        beat();
      }
    } catch (RuntimeException e) {
      // One faulty exchange must not stop the clock for the others.
      LOG.log(Level.WARNING, "Could not check on an MCP client", e);
      drop(OpenRequest::disconnected);
    }
  }

  void disconnected() {
    end(OpenRequest::disconnected);
  }

  private void drop(Consumer<OpenRequest> stop) {
    if (end(stop)) {
      try {
        exchange.abort();
      } catch (RuntimeException e) {
        LOG.log(Level.DEBUG, "Could not close the response to an MCP client", e);
      }
    }
  }

  private boolean end(Consumer<OpenRequest> stop) {
    Runnable callback;
    List<OpenRequest> requests;
    synchronized (this) {
      if (over) {
        return false;
      }
      over = true;
      callback = settled;
      requests = followed;
      response = null;
    }
    open.remove(this);
    if (callback != null) {
      callback.run();
    }
    requests.forEach(stop);
    return true;
  }
}
