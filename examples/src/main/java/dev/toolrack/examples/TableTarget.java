package dev.toolrack.examples;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.util.Set;

/** A third-party target: a tool of type {@code table} answers from rows in its own definition. */
public final class TableTarget implements Target {
  @Override
  public String type() {
    return "table";
  }

  @Override
  public ToolHandler bind(Tool tool) {
    Configuration configuration = Configuration.of(tool).allowOnly("key", "rows");
    String key = configuration.string("key");
    Set<String> parameters = tool.inputSchema().parameters();
    if (!parameters.contains(key)) {
      throw configuration.refuse(
          "key", "must name a parameter." + Configuration.didYouMean(key, parameters));
    }
    JsonNode rows =
        configuration
            .optionalJson("rows")
            .filter(JsonNode::isObject)
            .orElseThrow(() -> configuration.refuse("rows", "must be an object of rows by key."));

    return call -> {
      JsonNode row = rows.get(call.arguments().path(key).asText());
      return row != null
          ? ToolResult.of(row)
          : ToolResult.error(Verdict.FAILED, "There is no row for that " + key + ".");
    };
  }
}
