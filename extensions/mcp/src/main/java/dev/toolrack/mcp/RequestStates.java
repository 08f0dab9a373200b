package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.StoreException;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.json.Nodes;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Carries a pending call from one request of MCP 2026-07-28 to the client's retry, on any node. */
final class RequestStates {
  /** The key of our one question in {@code inputRequests}, and of its answer. */
  static final String KEY = "toolrack";

  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");
  private static final Duration LIFE = Duration.ofHours(1);

  private RequestStates() {}

  /** Returns the members of an {@code input_required} result, or null if there can be no state. */
  static @Nullable String ask(ToolView view, Message request, PendingCall call, String question) {
    try {
      return view.tickets()
          .map(tickets -> tickets.issue(call.save(), purposeOf(request), LIFE))
          .map(
              state ->
                  "\"inputRequests\":{\""
                      + KEY
                      + "\":{\"method\":\"elicitation/create\",\"params\":"
                      + question
                      + "}},\"requestState\":"
                      + MessageWriter.quote(state))
          .orElse(null);
    } catch (StoreException e) {
      LOG.log(Level.WARNING, "Could not seal a request's state, so its user was not asked", e);
      return null;
    }
  }

  /** Spends a retry's state and acts on its answer. Without an answer the question stands. */
  static PendingCall resume(ToolView view, Message retry, Supplier<ToolResult> repeat) {
    String state = retry.requiredText("requestState");
    String saved =
        view.tickets()
            .flatMap(tickets -> tickets.redeem(state, purposeOf(retry)))
            .orElseThrow(
                () ->
                    RpcException.invalidParams(
                        "params.requestState has expired, has been used, or is not for this caller and call."
                            + " This request ran nothing, but an earlier one may have had an effect."));
    PendingCall call = PendingCall.restore(view, repeat, saved);
    JsonNode answer = retry.params().path("inputResponses").path(KEY);
    if (answer.isObject()) {
      call.answer(answer);
    }
    return call;
  }

  /** A client may write the same arguments with other spaces, or its keys in another order. */
  private static String purposeOf(Message request) {
    String name = request.requiredText("name");
    try {
      return Json.write(List.of(name, sorted(Json.parse(request.arguments()))));
    } catch (JsonException e) {
      return name + "\n" + request.arguments();
    }
  }

  private static Object sorted(JsonNode value) {
    if (value.isArray()) {
      return Nodes.values(value).map(RequestStates::sorted).toList();
    }
    if (!value.isObject()) {
      return value;
    }
    Map<String, Object> members = new TreeMap<>();
    value.properties().forEach(member -> members.put(member.getKey(), sorted(member.getValue())));
    return members;
  }
}
