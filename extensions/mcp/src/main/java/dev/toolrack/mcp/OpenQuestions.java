package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The {@code elicitation/create} requests that this node has sent to clients of the older
 * revisions. Each belongs to a running call, so the limit on calls bounds them.
 */
final class OpenQuestions {
  private static final JsonNode NO_ANSWER = MissingNode.getInstance();

  private final Map<Object, CompletableFuture<JsonNode>> open = new ConcurrentHashMap<>();
  private final Duration timeout;
  private volatile boolean closed;

  OpenQuestions(Duration timeout) {
    this.timeout = timeout;
  }

  /** Asks, and waits for the client's result. That is a missing node if none comes. */
  JsonNode ask(@Nullable Object scope, RunningRequest job, Outlet outlet, String question) {
    String id = MessageWriter.quote(UUID.randomUUID().toString());
    Object key = OpenRequests.key(scope, id);
    CompletableFuture<JsonNode> answer = new CompletableFuture<>();
    open.put(key, answer);
    try {
      job.onDisconnect(() -> answer.complete(NO_ANSWER));
      if (closed || answer.isDone()) {
        return NO_ANSWER;
      }
      outlet.announce(
          "{\"jsonrpc\":\"2.0\",\"id\":"
              + id
              + ",\"method\":\"elicitation/create\",\"params\":"
              + question
              + "}");
      return answer.get(timeout.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      withdraw(outlet, id);
      Thread.currentThread().interrupt();
      return NO_ANSWER;
    } catch (TimeoutException | ExecutionException e) {
      withdraw(outlet, id);
      return NO_ANSWER;
    } finally {
      open.remove(key);
    }
  }

  private static void withdraw(Outlet outlet, String id) {
    outlet.announce(MessageWriter.notification("cancelled", "\"requestId\":" + id));
  }

  /** Ignores a response unless this node has put that question to that caller in that session. */
  void answered(@Nullable Object scope, Message response) {
    CompletableFuture<JsonNode> answer = open.get(OpenRequests.key(scope, response.id()));
    if (answer != null) {
      answer.complete(response.root().has("error") ? NO_ANSWER : response.root().path("result"));
    }
  }

  /** Stops waiting, so that a shutdown is not held up by a person. */
  void close() {
    closed = true;
    open.values().forEach(answer -> answer.completeExceptionally(new TimeoutException()));
  }
}
