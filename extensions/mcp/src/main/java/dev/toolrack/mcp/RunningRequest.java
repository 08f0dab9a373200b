package dev.toolrack.mcp;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Progress;
import dev.toolrack.StoreException;
import dev.toolrack.mcp.memory.ByteBudget.Claim;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that runs on an executor, and is cancelled by interrupting its thread. */
final class RunningRequest implements OpenRequest, Runnable {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");

  /**
   * What a job does. The function can refer to the request's body, so it is let go together with
   * the body's claim.
   */
  record Work(Claim body, boolean stopsOnDisconnect, Function<RunningRequest, String> respond) {}

  private final OpenRequests registry;
  private final String caller;
  private final Object key;
  private final String id;
  private final Outlet outlet;
  private final Claim answer;

  /**
   * Not a monitor: it is held around the transport's code, where a wait would pin a virtual thread.
   */
  private final ReentrantLock lock = new ReentrantLock();

  private volatile @Nullable Work work;
  private volatile boolean clientLeft;
  private volatile boolean foundStoppable;
  private volatile @Nullable Runnable onDisconnect;
  private @Nullable Thread thread;
  private boolean finished;
  private double reported = Double.NEGATIVE_INFINITY;

  RunningRequest(
      OpenRequests registry,
      String caller,
      Object key,
      String id,
      Outlet outlet,
      Claim answer,
      Work work) {
    this.registry = registry;
    this.caller = caller;
    this.key = key;
    this.id = id;
    this.outlet = outlet;
    this.answer = answer;
    this.work = work;
  }

  @Override
  public void run() {
    lock.lock();
    try {
      thread = Thread.currentThread();
      if (finished) {
        // The rack then logs the call as cancelled, and does not run the tool.
        thread.interrupt();
      }
    } finally {
      lock.unlock();
    }
    int status = 200;
    String response;
    try {
      response = respond();
    } catch (RpcException e) {
      status = e.status();
      response = e.response(id);
    } catch (StoreException e) {
      LOG.log(Level.WARNING, "An MCP request could not read the store", e);
      status = RpcException.storeUnavailable().status();
      response = RpcException.storeUnavailable().response(id);
    } catch (Throwable e) {
      LOG.log(Level.WARNING, "An MCP request failed", e);
      status = RpcException.internal().status();
      response = RpcException.internal().response(id);
    }
    boolean wanted;
    lock.lock();
    try {
      thread = null;
      wanted = !finished;
      finished = true;
    } finally {
      lock.unlock();
    }
    // No interruption can come after this, and an earlier one must not reach the thread's next
    // task.
    Thread.interrupted();
    if (wanted) {
      registry.forget(key, this);
      outlet.finish(status, response, this::release);
    } else {
      release();
    }
  }

  /** Gives back all that the request holds, and answers it. Call this only if it will never run. */
  void rejected() {
    boolean wanted = stop();
    releaseBody();
    release();
    if (wanted) {
      outlet.fail(
          id,
          RpcException.unavailable(
              "The server has no thread free. Nothing was run. Try again shortly."));
    }
  }

  /** Frees the body before the answer goes out, since the client may then send the next at once. */
  private String respond() {
    try {
      return requireNonNull(work).respond().apply(this);
    } finally {
      releaseBody();
    }
  }

  private void releaseBody() {
    Work own = requireNonNull(work);
    work = null;
    own.body().release();
  }

  /** Returns whether there is memory for an answer of this size, and keeps it until it is sent. */
  boolean reserveAnswer(long bytes) {
    return answer.growTo(bytes);
  }

  private void release() {
    answer.release();
    registry.release(caller);
  }

  /** Reports progress, which the protocol wants to rise and to end with the request. */
  void report(String token, Progress progress) {
    lock.lock();
    try {
      if (!finished && progress.done() > reported) {
        reported = progress.done();
        StringBuilder members = new StringBuilder("\"progressToken\":").append(token);
        members.append(",\"progress\":").append(number(reported));
        progress.total().ifPresent(total -> members.append(",\"total\":").append(number(total)));
        if (!progress.message().isEmpty()) {
          MessageWriter.quote(members.append(",\"message\":"), progress.message());
        }
        outlet.hint(MessageWriter.notification("progress", members.toString()));
      }
    } finally {
      lock.unlock();
    }
  }

  private static String number(double value) {
    return value == Math.rint(value) && Math.abs(value) < 1e15
        ? Long.toString((long) value)
        : Double.toString(value);
  }

  @Override
  public void cancel() {
    if (stop()) {
      outlet.finish(200, null);
    }
  }

  @Override
  public void disconnected() {
    clientLeft = true;
    Work own = work;
    if (own != null && (own.stopsOnDisconnect() || foundStoppable)) {
      cancel();
    }
    Runnable listener = onDisconnect;
    if (listener != null) {
      listener.run();
    }
  }

  /** Has a lost connection cancel the request, even one that was lost already. */
  void stopOnDisconnect() {
    foundStoppable = true;
    if (clientLeft) {
      cancel();
    }
  }

  /** Sets the one listener for a lost connection. It may run twice. */
  void onDisconnect(Runnable listener) {
    onDisconnect = listener;
    if (clientLeft) {
      listener.run();
    }
  }

  @Override
  public void shutDown() {
    if (stop()) {
      // Not 503, which invites a proxy to repeat a call that may have done something.
      outlet.finish(
          200,
          RpcException.unavailable(
                  "The server shut down during the call, which may have had an effect.")
              .response(id));
    }
  }

  @Override
  public void revoked() {
    if (stop()) {
      outlet.fail(
          id,
          RpcException.revoked(
              "Access was revoked during the call, which may have had an effect."));
    }
  }

  private boolean stop() {
    lock.lock();
    try {
      if (finished) {
        return false;
      }
      finished = true;
      registry.forget(key, this);
      if (thread != null) {
        thread.interrupt();
      }
      return true;
    } finally {
      lock.unlock();
    }
  }
}
