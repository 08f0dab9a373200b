package dev.toolrack.mcp;

import dev.toolrack.StoreException;
import dev.toolrack.Subscription;
import dev.toolrack.ToolView;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Tells a client when its tools change: a subscription, or an older client's standing stream. */
final class ToolListWatch implements OpenRequest {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");

  private final OpenRequests registry;
  private final String caller;
  private final Object key;
  private final @Nullable String id;
  private final Outlet outlet;
  private final String meta;

  /**
   * Not a monitor: a tool that changes the rack holds it around the transport's code, where a wait
   * would pin a virtual thread.
   */
  private final ReentrantLock lock = new ReentrantLock();

  private Subscription subscription = () -> {};
  private boolean started;
  private boolean changedEarly;
  private boolean ended;

  /** The id is that of a {@code subscriptions/listen} request, or null for an older client. */
  ToolListWatch(
      OpenRequests registry, String caller, Object key, @Nullable String id, Outlet outlet) {
    this.registry = registry;
    this.caller = caller;
    this.key = key;
    this.id = id;
    this.outlet = outlet;
    this.meta =
        id == null ? "" : "\"_meta\":{\"io.modelcontextprotocol/subscriptionId\":" + id + "}";
  }

  /**
   * Subscribes, which may read a tenant from the store, and then acknowledges. The lock is not held
   * meanwhile, since an event loop takes it to cancel.
   */
  void start(ToolView view, boolean toolsWanted, Runnable opened) {
    Subscription made;
    try {
      made = toolsWanted ? view.onChange(this::changed) : () -> {};
    } catch (RuntimeException e) {
      LOG.log(Level.WARNING, "Could not watch the tools for an MCP client", e);
      fail(e instanceof StoreException ? RpcException.storeUnavailable() : RpcException.internal());
      return;
    }
    lock.lock();
    try {
      if (ended) {
        made.close();
        return;
      }
      subscription = made;
      started = true;
      if (id != null) {
        String granted = toolsWanted ? "\"toolsListChanged\":true" : "";
        outlet.announce(
            MessageWriter.notification(
                "subscriptions/acknowledged", meta + ",\"notifications\":{" + granted + "}"));
      }
      if (changedEarly) {
        changed();
      }
    } finally {
      lock.unlock();
    }
    opened.run();
  }

  /** No change may come before the acknowledgment. */
  private void changed() {
    lock.lock();
    try {
      changedEarly = !started;
      if (started && !ended) {
        outlet.announce(MessageWriter.notification("tools/list_changed", meta));
      }
    } finally {
      lock.unlock();
    }
  }

  void fail(RpcException error) {
    if (end()) {
      registry.release(caller);
      outlet.fail(id, error);
    }
  }

  @Override
  public void cancel() {
    if (end()) {
      registry.release(caller);
      outlet.finish(200, null);
    }
  }

  @Override
  public void disconnected() {
    cancel();
  }

  @Override
  public void shutDown() {
    if (id == null) {
      cancel();
    } else if (end()) {
      outlet.finish(
          200,
          MessageWriter.result(id, "\"resultType\":\"complete\"," + meta),
          () -> registry.release(caller));
      // On HTTP the end of the stream says this, and the outlet takes nothing more.
      outlet.announce(MessageWriter.notification("cancelled", "\"requestId\":" + id + "," + meta));
    }
  }

  @Override
  public void revoked() {
    if (id == null) {
      cancel();
    } else {
      fail(RpcException.revoked("Access was revoked."));
    }
  }

  private boolean end() {
    lock.lock();
    try {
      if (ended) {
        return false;
      }
      ended = true;
      subscription.close();
      registry.forget(key, this);
      return true;
    } finally {
      lock.unlock();
    }
  }
}
