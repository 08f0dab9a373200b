package dev.toolrack.mcp;

import org.jspecify.annotations.Nullable;

/** Where the messages about one request go. Methods are thread-safe and never block. */
interface Outlet {
  /** Sends a notification that may be dropped if the client is far behind. */
  void hint(String notification);

  /** Sends a notification or a request, unless the same one is still waiting to be sent. */
  void announce(String notification);

  /**
   * Ends the request, once.
   *
   * @param response null for a notification or a cancelled request
   * @param settled runs when the response is written or can no longer be
   */
  void finish(int status, @Nullable String response, Runnable settled);

  default void finish(int status, @Nullable String response) {
    finish(status, response, () -> {});
  }

  default void fail(@Nullable String id, RpcException error) {
    finish(error.status(), error.response(id));
  }
}
