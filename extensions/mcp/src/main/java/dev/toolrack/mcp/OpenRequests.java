package dev.toolrack.mcp;

import dev.toolrack.share.FairShare;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The open requests of one kind: how many there may be, and which one a client means by an id. */
final class OpenRequests {
  private record Key(Object scope, String id) {}

  private final int limit;
  private final String kind;
  private final Semaphore places;
  private final FairShare share;
  private final Map<Object, OpenRequest> open = new ConcurrentHashMap<>();
  private volatile boolean closed;

  /** Unless the places are {@code shared}, one caller may take them all. */
  OpenRequests(int limit, String kind, boolean shared) {
    this.limit = limit;
    this.kind = kind;
    this.places = new Semaphore(limit);
    this.share = shared ? FairShare.ofSlots(limit) : new FairShare(limit, 0);
  }

  /** Returns the key for a request. Without a scope it is one that no client can name. */
  static Object key(@Nullable Object scope, @Nullable String id) {
    return scope == null || id == null ? new Object() : new Key(scope, id);
  }

  /** Takes a place for a request, which must later be forgotten and released. */
  void admit(String caller, Object key, OpenRequest request) {
    if (closed || !share.tryTake(caller, 1)) {
      throw refusal();
    }
    if (!places.tryAcquire()) {
      share.giveBack(caller, 1);
      throw refusal();
    }
    if (open.putIfAbsent(key, request) != null) {
      release(caller);
      throw RpcException.invalidRequest("A request with this id is still open.");
    }
    // A shutdown that began since the first look may not have seen this request.
    if (closed && open.remove(key, request)) {
      release(caller);
      throw refusal();
    }
  }

  private RpcException refusal() {
    String reached =
        places.availablePermits() > 0
            ? "This caller has its share of the server's"
            : "The server is at its";
    return RpcException.unavailable(
        (closed ? "The server is shutting down" : reached + " limit of " + limit + " " + kind)
            + ". Nothing was run. Try again shortly.");
  }

  /** Frees an id. Do it before answering, since the client may then use the id again. */
  void forget(Object key, OpenRequest request) {
    open.remove(key, request);
  }

  void release(String caller) {
    share.giveBack(caller, 1);
    places.release();
  }

  void cancel(Object key) {
    OpenRequest request = open.get(key);
    if (request != null) {
      request.cancel();
    }
  }

  void refuseMore() {
    closed = true;
  }

  void forEach(Consumer<OpenRequest> action) {
    open.values().forEach(action);
  }

  boolean awaitPlace(Duration timeout) throws InterruptedException {
    return await(1, timeout);
  }

  boolean awaitIdle(Duration timeout) throws InterruptedException {
    return await(limit, timeout);
  }

  private boolean await(int count, Duration timeout) throws InterruptedException {
    boolean free = places.tryAcquire(count, timeout.toNanos(), TimeUnit.NANOSECONDS);
    if (free) {
      places.release(count);
    }
    return free;
  }
}
