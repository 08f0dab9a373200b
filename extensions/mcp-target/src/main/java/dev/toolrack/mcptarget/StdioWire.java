package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mcptarget.UpstreamFailure.Kind;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A message a line, on a child's standard streams. Threads of its own do all that can block, so a
 * child that stops reading or never stops writing holds no caller past its deadline.
 */
final class StdioWire implements Wire {
  private static final int CHUNK = 1 << 16;
  private static final int MAX_QUEUED_NOTICES = 1024;
  private static final long NOISE_WINDOW_NANOS = TimeUnit.MINUTES.toNanos(1);

  /** No request has this id, so its answer only shows that the child is there. */
  private static final long PING_ID = 0;

  private sealed interface Event {}

  private record Progressed(JsonNode params) implements Event {}

  private record Responded(JsonNode message, int bytes) implements Event {}

  private record Ended(UpstreamFailure why) implements Event {}

  private final ChildProcess child;
  private final int maxBytes;
  private final Duration patience;
  private final Map<Long, BlockingQueue<Event>> waiting = new ConcurrentHashMap<>();
  private final BlockingQueue<byte[]> unsent = new LinkedBlockingQueue<>();
  private final CompletableFuture<UpstreamFailure> ended = new CompletableFuture<>();
  private final CountDownLatch gone = new CountDownLatch(1);
  private final Thread writer = Upstreams.daemon(this::write);
  private final Thread reader = Upstreams.daemon(this::read);

  /** When the child was pinged, if it has said nothing since. */
  private volatile OptionalLong pinged = OptionalLong.empty();

  // Only the reader uses these: what has come that answers nothing, and since when.
  private long noise;
  private long noiseSince = System.nanoTime();

  private StdioWire(ChildProcess child, int maxBytes, Duration patience) {
    this.child = child;
    this.maxBytes = maxBytes;
    this.patience = patience;
  }

  static StdioWire start(McpServer server, Map<String, String> environment, UpstreamCall call)
      throws UpstreamFailure {
    StdioWire wire;
    try {
      wire =
          new StdioWire(ChildProcess.start(server, environment), call.maxBytes(), server.timeout());
    } catch (IOException | IllegalArgumentException e) {
      // The unchecked one is for a variable that holds a NUL, and quotes its value.
      explain(
          call,
          e instanceof IOException ? String.valueOf(e.getMessage()) : "A variable holds a NUL.");
      throw UpstreamFailure.of(Kind.UNREACHABLE, "The MCP server's program could not be started.");
    }
    wire.writer.start();
    wire.reader.start();
    Upstreams.daemon(wire::watch).start();
    return wire;
  }

  /** The process is the host's and serves everyone, so a tenant is told nothing of it. */
  private static void explain(UpstreamCall call, String detail) {
    if (!detail.isEmpty() && call.call().caller().tenant().isEmpty()) {
      call.call().diagnostic(detail);
    }
  }

  @Override
  public JsonNode ask(Outgoing request, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    BlockingQueue<Event> events = new LinkedBlockingQueue<>();
    byte[] line = request.bytes();
    boolean ranBefore = call.mayHaveRun();
    waiting.put(request.id(), events);
    Responded response = null;
    try {
      if (ended.isDone()) {
        events.add(new Ended(ended.join()));
      }
      call.mayHaveRun(ranBefore || request.runsTool());
      unsent.add(line);
      response = await(events, call);
    } finally {
      waiting.remove(request.id());
      if (response == null) {
        if (unsent.remove(line)) {
          call.mayHaveRun(ranBefore);
        } else if (request.runsTool()) {
          offer(request.cancellation());
        }
        ping(request);
      }
    }
    if (!request.runsTool()) {
      child.noteFamily();
    }
    call.received(response.bytes());
    return Outgoing.resultOf(response.message());
  }

  private Responded await(BlockingQueue<Event> events, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    while (true) {
      Event event = events.poll(call.nanosLeft(), TimeUnit.NANOSECONDS);
      if (event instanceof Responded response) {
        return response;
      } else if (event instanceof Progressed progress) {
        call.progress(progress.params());
      } else if (event instanceof Ended end) {
        explain(call, child.lastWords());
        throw end.why();
      }
    }
  }

  /** Tells a slow tool from a child that hangs. Any answer will do, even an error. */
  private void ping(Outgoing after) {
    if (pinged.isEmpty()) {
      pinged = OptionalLong.of(System.nanoTime());
      // During a handshake nothing else may be sent, and its own answer is the sign.
      if (after.method().startsWith("tools/")) {
        offer(Handshake.signOfLife(PING_ID, after.revision()));
      }
    }
  }

  @Override
  public void tell(Outgoing message, UpstreamCall call) {
    unsent.add(message.bytes());
  }

  private void offer(Outgoing notice) {
    if (unsent.size() < MAX_QUEUED_NOTICES) {
      unsent.add(notice.bytes());
    }
  }

  private void write() {
    try (OutputStream input = child.process().getOutputStream()) {
      while (!ended.isDone()) {
        input.write(unsent.take());
        input.write('\n');
        input.flush();
      }
    } catch (IOException | InterruptedException e) {
      // The child has gone or is to go, and its input is now closed.
    }
  }

  private void read() {
    try (InputStream output = child.process().getInputStream()) {
      byte[] chunk = new byte[CHUNK];
      ByteLines lines = new ByteLines(() -> readSome(output, chunk), maxBytes, false);
      for (byte[] line = lines.next(); line != null && !ended.isDone(); line = lines.next()) {
        route(line);
      }
      end(exited());
    } catch (UpstreamFailure overLimit) {
      end(overLimit);
    } catch (IOException | InterruptedException e) {
      // Ended below.
    } finally {
      end(UpstreamFailure.connectionEnded());
    }
  }

  private static byte @Nullable [] readSome(InputStream output, byte[] chunk) {
    try {
      int count = output.read(chunk);
      return count < 0 ? null : Arrays.copyOf(chunk, count);
    } catch (IOException e) {
      return null;
    }
  }

  private void route(byte[] line) throws UpstreamFailure {
    pinged = OptionalLong.empty();
    JsonNode message = parse(line);
    BlockingQueue<Event> asker =
        message.has("method") ? null : waiting.remove(message.path("id").asLong(-1));
    long now = System.nanoTime();
    if (asker != null || now - noiseSince > NOISE_WINDOW_NANOS) {
      noise = 0;
      noiseSince = now;
    }
    if (asker != null) {
      asker.add(new Responded(message, line.length));
      return;
    }
    noise += line.length + 1L;
    if (noise > maxBytes) {
      throw UpstreamFailure.tooLarge(maxBytes);
    }
    if (message.path("method").asText().equals("notifications/progress")) {
      BlockingQueue<Event> listener = waiting.get(message.at("/params/progressToken").asLong(-1));
      if (listener != null && listener.size() < MAX_QUEUED_NOTICES) {
        listener.add(new Progressed(message.path("params")));
      }
    } else if (message.has("method") && message.has("id")) {
      offer(Outgoing.replyTo(message, null));
    }
  }

  /** Many servers print a banner or a log line among their messages. */
  private static JsonNode parse(byte[] line) {
    String text = new String(line, UTF_8);
    try {
      return text.contains("{") ? Json.parse(text) : MissingNode.getInstance();
    } catch (JsonException e) {
      return MissingNode.getInstance();
    }
  }

  /** Notices a death that leaves the output open, as it is while a descendant holds it. */
  private void watch() {
    try {
      while (!ended.isDone() && !child.process().waitFor(100, TimeUnit.MILLISECONDS)) {
        if (pinged.stream().anyMatch(since -> System.nanoTime() - since > patience.toNanos())) {
          end(UpstreamFailure.of(Kind.BROKEN, "The MCP server's process hung, and was stopped."));
        }
      }
      if (!ended.isDone()) {
        reader.join(250);
        end(exited());
      }
      writer.interrupt();
      child.terminate();
    } catch (InterruptedException e) {
      child.process().toHandle().destroyForcibly();
    } finally {
      gone.countDown();
    }
  }

  private UpstreamFailure exited() throws InterruptedException {
    OptionalInt status = child.awaitExit();
    return status.isEmpty()
        ? UpstreamFailure.connectionEnded()
        : UpstreamFailure.of(
            Kind.BROKEN,
            "The MCP server's process ended with status "
                + status.getAsInt()
                + " before its answer.");
  }

  private void end(UpstreamFailure why) {
    if (!ended.isDone()) {
      // Now, since once its input is closed it may leave orphans.
      child.noteFamily();
    }
    if (ended.complete(why)) {
      waiting.values().forEach(events -> events.add(new Ended(why)));
    }
  }

  @Override
  public boolean isAlive() {
    return !ended.isDone() && child.process().isAlive();
  }

  @Override
  public void close() {
    end(UpstreamFailure.of(Kind.BROKEN, "The host stopped the MCP server before its answer."));
  }

  boolean isGone() {
    return gone.getCount() == 0;
  }

  /** Returns once the processes have gone, which takes three seconds at most after a close. */
  void awaitGone() throws InterruptedException {
    gone.await();
  }
}
