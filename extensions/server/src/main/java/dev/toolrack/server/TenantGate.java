package dev.toolrack.server;

import dev.toolrack.Caller;
import dev.toolrack.Rack;
import dev.toolrack.Subscription;
import dev.toolrack.Tenant;
import dev.toolrack.Toolrack;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;

/**
 * Lets requests into tenants. A tenant is read from the store off the event loops, and then held in
 * memory while it has requests, so that nothing which an event loop asks of it can block.
 */
final class TenantGate {
  /** A tenant is let go after a whole period without use. A call checks its key twice a second. */
  private static final long IDLE_MILLIS = 5000;

  private final Toolrack rack;
  private final Map<String, HeldTenant> held = new ConcurrentHashMap<>();
  private final BlockingSteps readers;

  TenantGate(Toolrack rack, int maxWaiting) {
    this.rack = rack;
    this.readers = new BlockingSteps("toolrack-tenants", maxWaiting);
  }

  /** Says what a request may do in a tenant that is in memory, or throws. */
  interface Admission {
    Access of(ApiKeys keys, Runnable keepLoaded);
  }

  /**
   * Checks a tenant's key. A tenant that does not exist is not loaded, and a wrong key holds none.
   */
  void authenticate(HttpServerRequest request, String key, Consumer<Access> then) {
    enter(
        request,
        ApiKeys.tenantOf(key).orElseThrow(),
        () -> verify(rack, key),
        (keys, keepLoaded) -> KeyAccess.verified(keys, key, keepLoaded),
        then);
  }

  /** Returns the caller of the rack's key or a tenant's, or throws. It blocks. */
  static Caller verify(Toolrack rack, String key) {
    Optional<String> id = ApiKeys.tenantOf(key);
    if (id.isPresent() && !rack.tenants().contains(id.get())) {
      throw StatusException.wrongKey();
    }
    return KeyAccess.verified(ApiKeys.of(id.<Rack>map(rack::tenant).orElse(rack)), key, () -> {})
        .caller();
  }

  /**
   * Runs {@code then} on this event loop, at once or when the tenant has been read, or refuses the
   * request. All three may throw a {@link StatusException}.
   *
   * @param beforeReading may block
   */
  void enter(
      HttpServerRequest request,
      String id,
      Runnable beforeReading,
      Admission admission,
      Consumer<Access> then) {
    HeldTenant tenant = held.computeIfPresent(id, (same, found) -> found.enter());
    if (tenant != null) {
      admit(request, tenant, admission, then);
      return;
    }
    Vertx vertx = Vertx.currentContext().owner();
    readers.run(
        request,
        () -> {
          beforeReading.run();
          return read(request, id, vertx, admission, then);
        },
        Runnable::run);
  }

  /** Reads a tenant on this thread, and returns the next step, for the event loop. */
  Runnable read(
      HttpServerRequest request,
      String id,
      Vertx vertx,
      Admission admission,
      Consumer<Access> then) {
    HeldTenant tenant = hold(id, vertx);
    return () -> admit(request, tenant, admission, then);
  }

  private static void admit(
      HttpServerRequest request, HeldTenant tenant, Admission admission, Consumer<Access> then) {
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
    Access access = admission.of(tenant.keys, () -> tenant.used.set(true));
    tenant.used.set(true);
    then.accept(access);
  }

  private HeldTenant hold(String id, Vertx vertx) {
    Tenant tenant = rack.tenant(id);
    ApiKeys keys = ApiKeys.of(tenant);
    // The rack keeps a tenant that has a listener. No toolset has this name, so listening is cheap.
    HeldTenant fresh = new HeldTenant(keys, tenant.view("").onChange(() -> {}));
    HeldTenant kept = held.compute(id, (same, found) -> (found == null ? fresh : found).enter());
    if (!kept.equals(fresh)) {
      fresh.listener.close();
    } else if (readers.isClosed()) {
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
    readers.close();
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
