package dev.toolrack.examples.tutorial;

import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;

/** Stands in for a model. It gives four fixed replies, and the first has a mistake. */
final class ScriptedModel implements Agent.Model {
  private int replies;

  @Override
  public String reply(List<String> messages, List<String> tools) {
    replies++;
    return switch (replies) {
      case 1 -> call("shop_get_order", "{}");
      case 2 -> call("shop_get_order", "{\"order_id\":\"A-17\"}");
      case 3 -> call("shop_refund_order", "{\"order_id\":\"A-17\"}");
      default -> "{\"role\":\"assistant\",\"content\":\"It is lost. I have asked for a refund.\"}";
    };
  }

  private String call(String tool, String arguments) {
    Map<String, String> function = Map.of("name", tool, "arguments", arguments);
    Map<String, Object> call =
        Map.of("id", "c" + replies, "type", "function", "function", function);
    return Json.write(Map.of("role", "assistant", "tool_calls", List.of(call)));
  }
}
