package dev.toolrack.server;

import dev.toolrack.Subscription;
import dev.toolrack.Tenant;
import dev.toolrack.Toolrack;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Checks the keys of tenants. A tenant is read from the store off the event loops, and then held in
 * memory while it has requests, so that nothing which an event loop asks of it can block.
 */
final class TenantGate {
  /** All that clients without a valid key can ask of the store at once. */
  private static final int READERS = 4;

  /** A tenant is let go after a whole period without use. A call checks its key twice a second. */
  private static final long IDLE_MILLIS = 5000;

  private final Toolrack rack;
  private final Map<String, HeldTenant> held = new ConcurrentHashMap<>();
  private final ThreadPoolExecutor readers;

  TenantGate(Toolrack rack, int maxWaiting) {
    this.rack = rack;
    this.readers =
        new ThreadPoolExecutor(
            READERS,
            READERS,
            30,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(maxWaiting),
            task -> {
              Thread thread = new Thread(null, task, "toolrack-tenant-keys", 0, false);
              thread.setDaemon(true);
              return thread;
            });
    readers.allowCoreThreadTimeOut(true);
  }

  /**
   * Runs {@code then} on this event loop, at once or when the tenant has been read, or refuses the
   * request. Both this and {@code then} may throw a {@link StatusException}.
   */
  void authenticate(HttpServerRequest request, String key, Consumer<Access> then) {
    String id = ApiKeys.tenantOf(key).orElseThrow();
    HeldTenant tenant = held.computeIfPresent(id, (same, found) -> found.enter());
    if (tenant != null) {
      admit(request, tenant, key, then);
      return;
    }
    Context loop = Vertx.currentContext();
    try {
      readers.execute(() -> read(request, key, loop, then));
    } catch (RejectedExecutionException full) {
      throw new StatusException(
          503, "Too many keys are waiting to be checked. Nothing was run. Try again shortly.");
    }
    request.pause();
  }

  private static void admit(
      HttpServerRequest request, HeldTenant tenant, String key, Consumer<Access> then) {
    if (request.response().closed()) {
      tenant.requests.decrementAndGet();
      return;
    }
    AtomicBoolean open = new AtomicBoolean(true);
    // Vert.x calls this when the response ends, and when its connection closes.
    request
        .response()
        .endHandler(
            over -> {
              if (open.getAndSet(false)) {
                tenant.requests.decrementAndGet();
              }
            });
    Access access = Access.verified(tenant.keys, key, () -> tenant.used.set(true));
    access.keepLoaded().run();
    then.accept(access);
  }

  private void read(HttpServerRequest request, String key, Context loop, Consumer<Access> then) {
    try {
      HeldTenant tenant = hold(key, loop.owner());
      resume(request, loop, () -> admit(request, tenant, key, then));
    } catch (Throwable e) {
      StatusException refusal = StatusException.of(e);
      resume(
          request,
          loop,
          () -> {
            throw refusal;
          });
    }
  }

  private static void resume(HttpServerRequest request, Context loop, Runnable next) {
    loop.runOnContext(
        turn -> {
          try {
            next.run();
          } catch (Throwable e) {
            if (!request.response().closed()) {
              StatusException.of(e).send(request);
            }
          }
          request.resume();
        });
  }

  /** Blocks. A tenant that does not exist is not loaded, and a wrong key holds none. */
  private HeldTenant hold(String key, Vertx vertx) {
    String id = ApiKeys.tenantOf(key).orElseThrow();
    Tenant tenant = rack.tenant(id);
    ApiKeys keys = ApiKeys.of(tenant);
    if (!rack.tenants().contains(id) || keys.verify(key).isEmpty()) {
      throw StatusException.wrongKey();
    }
    // The rack keeps a tenant that has a listener. No toolset has this name, so listening is cheap.
    HeldTenant fresh = new HeldTenant(keys, tenant.view("").onChange(() -> {}));
    HeldTenant kept = held.compute(id, (same, found) -> (found == null ? fresh : found).enter());
    if (!kept.equals(fresh)) {
      fresh.listener.close();
    } else if (readers.isShutdown()) {
      close();
    } else {
      vertx.setPeriodic(
          IDLE_MILLIS,
          timer -> {
            if (held.computeIfPresent(id, (same, found) -> found.isIdle() ? null : found) == null) {
              vertx.cancelTimer(timer);
              fresh.listener.close();
            }
          });
    }
    return kept;
  }

  /** Lets every tenant go, since the rack outlives the server. */
  void close() {
    readers.shutdown();
    readers.getQueue().clear();
    held.values().forEach(tenant -> tenant.listener.close());
  }

  /** A tenant that the rack cannot drop from memory. */
  private static final class HeldTenant {
    final ApiKeys keys;
    final Subscription listener;
    final AtomicInteger requests = new AtomicInteger();
    final AtomicBoolean used = new AtomicBoolean(true);

    HeldTenant(ApiKeys keys, Subscription listener) {
      this.keys = keys;
      this.listener = listener;
    }

    HeldTenant enter() {
      requests.incrementAndGet();
      return this;
    }

    /** Returns whether it has had no request since this was last asked. */
    boolean isIdle() {
      boolean busy = requests.get() > 0;
      return !used.getAndSet(busy) && !busy;
    }
  }
}
