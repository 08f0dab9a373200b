package dev.toolrack.http;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.net.http.HttpClient;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The one client of a target, made when a call first needs it, since a client starts threads. */
final class SharedClient {
  private final HttpClient.Builder settings;
  private final ThreadPoolExecutor workers =
      new ThreadPoolExecutor(
          0,
          Integer.MAX_VALUE,
          60,
          TimeUnit.SECONDS,
          new SynchronousQueue<>(),
          SharedClient::worker);

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(1, SharedClient::worker);
  private volatile Future<?> firstDue = CompletableFuture.completedFuture(null);
  private volatile @Nullable HttpClient client;
  private boolean closed;

  SharedClient(HttpClient.Builder settings) {
    this.settings = settings;
    timer.setRemoveOnCancelPolicy(true);
    timer.setKeepAliveTime(1, TimeUnit.SECONDS);
    timer.allowCoreThreadTimeOut(true);
  }

  private static Thread worker(Runnable task) {
    Thread thread = new Thread(null, task, "toolrack-http", 0, false);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Runs a task later, on a thread that ends soon after its last one. That thread is woken for each
   * task that is the next one due, so an empty task stays ahead of the calls' alarms.
   */
  Future<?> schedule(Runnable task, long nanos) {
    if (firstDue.isDone()) {
      firstDue = timer.schedule(() -> {}, 250, TimeUnit.MILLISECONDS);
    }
    return timer.schedule(task, nanos, TimeUnit.NANOSECONDS);
  }

  HttpClient get() {
    HttpClient current = client;
    return current != null ? current : start();
  }

  private synchronized HttpClient start() {
    if (closed) {
      throw new ToolException(Verdict.FAILED, "The HTTP target is closed. Nothing was sent.");
    }
    HttpClient current = client;
    if (current == null) {
      // HTTP/2 would offer an h2c upgrade on plain connections, and on JDK 17 it fails requests
      // when a server retires a connection or limits its streams.
      current =
          settings
              .version(HttpClient.Version.HTTP_1_1)
              .followRedirects(HttpClient.Redirect.NEVER)
              .executor(workers)
              .build();
      client = current;
    }
    return current;
  }

  /** Releases the client without waiting for the requests in flight, which may finish. */
  synchronized void close() {
    closed = true;
    HttpClient current = client;
    client = null;
    // A pool that was shut down would strand those requests. This way each thread ends when idle.
    workers.setKeepAliveTime(1, TimeUnit.NANOSECONDS);
    // Before JDK 21 a client cannot be shut down, and ends once it is garbage.
    if (current != null && Runtime.version().feature() >= 21) {
      try {
        HttpClient.class.getMethod("shutdown").invoke(current);
      } catch (ReflectiveOperationException e) {
        throw new IllegalStateException("could not shut the HTTP client down", e);
      }
    }
  }
}
