package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.mcp.wire.HeaderParameter;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One tool of another server. */
final class ProxiedTool implements ToolHandler {
  /** How often a server may answer that it has not finished, and is to be asked again. */
  private static final int MAX_ROUNDS = 10;

  private static final Duration BETWEEN_ROUNDS = Duration.ofMillis(100);

  private final ToolReference reference;
  private final Duration timeout;
  private final List<HeaderParameter> mirrored;
  private final Upstreams upstreams;

  ProxiedTool(Tool tool, Upstreams upstreams) {
    this.reference = ToolReference.of(tool);
    this.timeout = reference.server().timeout();
    this.mirrored = HeaderParameter.allOf(tool.inputSchema().toTree());
    this.upstreams = upstreams;
  }

  @Override
  public ToolResult handle(ToolCall call) {
    UpstreamCall upstream = new UpstreamCall(call, timeout);
    try {
      return ProxiedResult.of(finalResult(upstream));
    } catch (UpstreamFailure e) {
      return ToolResult.error(e.verdict(), e.getMessage() + reach(upstream));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return ToolResult.error(Verdict.CANCELLED, "The call was cancelled." + reach(upstream));
    }
  }

  private JsonNode finalResult(UpstreamCall call) throws UpstreamFailure, InterruptedException {
    ObjectNode params = params(call.call());
    Map<String, String> headers = headers(call.call().arguments());
    for (int round = 1; ; round++) {
      JsonNode result = upstreams.ask(reference.server(), "tools/call", params, headers, call);
      String type = result.path("resultType").asText("complete");
      if (type.equals("complete")) {
        return result;
      }
      if (!type.equals("input_required")
          || !result.path("inputRequests").isEmpty()
          || !result.path("requestState").isTextual()
          || round == MAX_ROUNDS) {
        throw UpstreamFailure.of(
            UpstreamFailure.Kind.ANSWERED,
            "The MCP server did not finish the call, and asks for more than the host can give it.");
      }
      params.set("requestState", result.get("requestState"));
      call.pause(BETWEEN_ROUNDS);
    }
  }

  private ObjectNode params(ToolCall call) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("name", reference.name())
        .set("arguments", call.arguments());
  }

  private Map<String, String> headers(JsonNode arguments) {
    Map<String, String> headers = new HashMap<>();
    headers.put("Mcp-Name", HeaderParameter.encode(reference.name()));
    for (HeaderParameter parameter : mirrored) {
      JsonNode value = arguments;
      for (String name : parameter.path()) {
        value = value.path(name);
      }
      if (value.isValueNode() && !value.isNull()) {
        headers.put(
            parameter.header(),
            HeaderParameter.encode(
                value.isNumber() ? value.bigIntegerValue().toString() : value.asText()));
      }
    }
    return headers;
  }

  private static String reach(UpstreamCall call) {
    if (!call.call().tool().sideEffect().writes()) {
      return "";
    }
    return call.mayHaveRun()
        ? " The write may have happened; check before calling again."
        : " Nothing was run.";
  }

  /** Shows secrets by their names, and nothing of a command. */
  @Override
  public ToolResult dryRun(ToolCall call) {
    McpServer server = reference.server();
    if (server.isCommand()) {
      upstreams.commandFor(server, call);
    }
    ObjectNode shown = JsonNodeFactory.instance.objectNode().set("server", server.toStored());
    return ToolResult.of(shown.put("method", "tools/call").set("params", params(call)));
  }
}
