package dev.toolrack.mcp;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the answers to a JSON-RPC batch into one. Only revision 2025-03-26 has batches. */
final class BatchReply implements Outlet {
  private final Outlet whole;
  private final List<String> responses = new ArrayList<>();
  private final List<Runnable> callbacks = new ArrayList<>();
  private int unfinished;
  private int emptyStatus = 202;

  /** {@code settled} runs when the whole answer is written or can no longer be. */
  BatchReply(Outlet whole, int size, Runnable settled) {
    callbacks.add(settled);
    this.whole = whole;
    this.unfinished = size;
  }

  @Override
  public void hint(String notification) {
    whole.hint(notification);
  }

  @Override
  public void announce(String notification) {
    whole.announce(notification);
  }

  @Override
  public void finish(int status, @Nullable String response, Runnable settled) {
    synchronized (this) {
      if (response != null) {
        responses.add(response);
      } else if (status == 200) {
        emptyStatus = status;
      }
      callbacks.add(settled);
      if (--unfinished > 0) {
        return;
      }
    }
    Runnable all = () -> callbacks.forEach(Runnable::run);
    if (responses.isEmpty()) {
      whole.finish(emptyStatus, null, all);
    } else {
      whole.finish(200, takeJoined(), all);
    }
  }

  private String takeJoined() {
    try {
      return responses.stream().collect(joining(",", "[", "]"));
    } catch (OutOfMemoryError e) {
      return RpcException.unavailable("The batch ran, but the server had no room for its answers.")
          .response(null);
    } finally {
      responses.clear();
    }
  }
}
