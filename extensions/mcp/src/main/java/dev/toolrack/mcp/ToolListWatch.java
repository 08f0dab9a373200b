package dev.toolrack.mcp;

import dev.toolrack.Subscription;
import dev.toolrack.ToolView;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Tells a client when its tools change: a subscription, or an older client's standing stream. */
final class ToolListWatch implements OpenRequest {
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

  /** Holds the lock throughout, so that no change is missed or comes before the acknowledgment. */
  void start(ToolView view, boolean toolsWanted) {
    lock.lock();
    try {
      if (ended) {
        return;
      }
      if (toolsWanted) {
        subscription = view.onChange(this::changed);
      }
      if (id != null) {
        String granted = toolsWanted ? "\"toolsListChanged\":true" : "";
        outlet.announce(
            MessageWriter.notification(
                "subscriptions/acknowledged", meta + ",\"notifications\":{" + granted + "}"));
      }
    } finally {
      lock.unlock();
    }
  }

  private void changed() {
    lock.lock();
    try {
      if (!ended) {
        outlet.announce(MessageWriter.notification("tools/list_changed", meta));
      }
    } finally {
      lock.unlock();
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
    } else if (end()) {
      registry.release(caller);
      outlet.fail(id, RpcException.revoked("Access was revoked."));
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
