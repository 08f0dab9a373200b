package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.sandbox.Frame.Kind;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;

/**
 * The host's end of one worker process. One thread at a time may talk to it; any may kill it. After
 * a method has thrown a checked exception, the worker is no longer {@linkplain #isUsable usable}.
 */
@SuppressWarnings("JdkObsolete") // Runner takes a StringBuffer.
final class Worker {
  /** A result up to this length is read at once, since a rack does not count so few bytes. */
  private static final int SMALL_RESULT_CHARS = 8 << 10;

  /** What a worker has answered: a whole frame, or the length of a result that is not read yet. */
  sealed interface Reply {
    record Whole(Frame frame) implements Reply {}

    record Unread(int chars) implements Reply {}
  }

  private final Process process;
  private final WorkerFolder folder;
  private final DataInputStream in;
  private final KillSwitch killSwitch;
  private final CompletableFuture<String> errorOutput = new CompletableFuture<>();
  private final CompletableFuture<Boolean> cleanedUp = new CompletableFuture<>();
  private boolean ready;
  private boolean delivered;

  Worker(Process process, WorkerFolder folder, ScheduledExecutorService timer) {
    this.folder = folder;
    this.process = process;
    this.in = new DataInputStream(process.getInputStream());
    this.killSwitch = new KillSwitch(process.toHandle(), timer);
  }

  /** Blocks until the process is gone, draining its standard error so that it never waits on it. */
  void attend() {
    String said = "";
    try (InputStream stderr = process.getErrorStream()) {
      said = new String(stderr.readNBytes(Frame.MAX_TEXT), UTF_8).strip();
      stderr.transferTo(OutputStream.nullOutputStream());
    } catch (IOException e) {
      said += e;
    } finally {
      awaitDeath();
      // In this order, since a verdict must not wait for Python's many files to go.
      errorOutput.complete(said);
      folder.delete();
      cleanedUp.complete(true);
    }
  }

  /**
   * Not {@code onExit()}, which needs a thread of the common pool that the host may have filled.
   */
  private void awaitDeath() {
    do {
      kill();
      try {
        process.waitFor();
      } catch (InterruptedException e) {
        // This thread is the pool's own, and is about to end in any case.
      }
    } while (process.isAlive());
  }

  /** Waits until the worker has a fresh session, which an idle one has had for some time. */
  void awaitReady(Duration limit)
      throws WorkerDiedException, InterruptedException, TimeoutException {
    if (!ready) {
      guard(limit, this::readReady);
      ready = true;
    }
  }

  /**
   * Sends a request to a ready worker and returns the reply, adding what it prints to output. After
   * an unread reply, either {@link #readResult} or {@link #kill} must follow.
   */
  Reply ask(Frame request, Duration limit, long maxReplyChars, StringBuffer output)
      throws WorkerDiedException, InterruptedException, TimeoutException {
    // A script that is resumed has run already, so it must never be started over.
    delivered = !ready;
    ready = false;
    return guard(
        limit,
        () -> {
          request.write(process.getOutputStream());
          delivered = true;
          return readReply(Math.max(maxReplyChars, Frame.MAX_TEXT), output);
        });
  }

  Frame readResult(Reply.Unread result, Duration limit)
      throws WorkerDiedException, InterruptedException, TimeoutException {
    return guard(limit, () -> Frame.read(in, result.chars()));
  }

  /** Whether the last request was written whole. If not, none of its code can have run. */
  boolean tookTheRequest() {
    return delivered;
  }

  private Frame readReady() throws IOException {
    Frame frame = Frame.read(in, 0);
    if (frame.kind() != Kind.READY) {
      throw new IOException("expected READY, not " + frame.kind());
    }
    return frame;
  }

  private Reply readReply(long maxChars, StringBuffer output) throws IOException {
    while (true) {
      int chars = Frame.peekAtResult(in);
      if (chars > SMALL_RESULT_CHARS && chars <= maxChars) {
        return new Reply.Unread(chars);
      }
      Frame frame = Frame.read(in, maxChars);
      switch (frame.kind()) {
        case DONE, FAILED, TOO_LARGE, TIMED_OUT, CALLS -> {
          return new Reply.Whole(frame);
        }
        case OUTPUT -> {
          if (output.length() > Frame.MAX_TEXT) {
            throw new IOException("output went on past its bound");
          }
          output.append(frame.text());
        }
        default -> throw new IOException("expected a reply, not " + frame.kind());
      }
    }
  }

  private <T> T guard(Duration limit, KillSwitch.Exchange<T> exchange)
      throws WorkerDiedException, InterruptedException, TimeoutException {
    try {
      return killSwitch.guard(limit, exchange);
    } catch (IOException e) {
      String said = errorOutput.join();
      throw new WorkerDiedException(process.exitValue(), said, e);
    } catch (RuntimeException | Error e) {
      // The pipes are in an unknown state, and the next caller must not read this one's reply.
      kill();
      throw e;
    }
  }

  WorkerFolder folder() {
    return folder;
  }

  boolean isUsable() {
    return !killSwitch.isPulled();
  }

  void kill() {
    killSwitch.pull();
  }

  /** Kills the process and waits, which takes only as long as the system needs to remove it. */
  void killAndWait() {
    kill();
    errorOutput.join();
  }

  /** Kills the process, and waits until its files are gone too. */
  void killAndCleanUp() {
    kill();
    cleanedUp.join();
  }
}
