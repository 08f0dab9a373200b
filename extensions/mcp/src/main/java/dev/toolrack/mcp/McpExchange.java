package dev.toolrack.mcp;

import java.util.Map;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request and its response, as a web server presents them to an {@link McpEndpoint}.
 * Methods are called from several threads, and none may block.
 */
public interface McpExchange {
  /** Returns the request's method, such as {@code POST}. */
  String method();

  /**
   * Returns a request header, found in any letter case, or null. Repeated ones are joined with
   * commas. It must still work after {@link McpEndpoint#handle} has returned.
   */
  @Nullable String header(String name);

  /** Sets the response's status and headers. It is called once, just before the first write. */
  void head(int status, Map<String, String> headers);

  /**
   * Sends part of the response's body at once. No write begins until the one before is complete.
   *
   * @param last whether this ends the response; if it is also the first, it is the whole body
   * @return a stage that completes when the network has the bytes, or fails if it never will
   */
  CompletionStage<?> write(byte[] bytes, boolean last);

  /** Drops the response unfinished, even during a write. */
  void abort();

  /**
   * Returns whether the client may still use its view. It is asked twice a second while the
   * response is open, and before each notification. Once it is false, the call or stream is
   * stopped, and its request is answered with an error.
   */
  default boolean isStillAuthorized() {
    return true;
  }

  /**
   * Returns whether a stream of notifications may stay open. Unlike {@link #isStillAuthorized}, it
   * never stops a call, so it suits a token that expires.
   */
  default boolean mayKeepListening() {
    return true;
  }
}
