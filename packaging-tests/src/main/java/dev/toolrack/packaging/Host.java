package dev.toolrack.packaging;

import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.script.ScriptSource;
import java.time.Duration;

/** Runs one tool that needs each of a worker's libraries. */
public final class Host {
  private static final String CODE =
      """
      /** @param {string} order */
      function main({ order }) {
        return /A-(\\d+)/.exec(order)[1] + ' costs ' + 1234.5.toLocaleString();
      }
      """;

  private Host() {}

  /** Prints the tool's answer, or throws if it is wrong. */
  public static void main(String[] args) {
    JavaScriptTarget javascript = JavaScriptTarget.builder().timeout(Duration.ofMinutes(1)).build();
    try (Toolrack rack = Toolrack.builder().target(javascript).build()) {
      rack.connectors().register(javascript.connector(ScriptSource.of("price.js", CODE)));
      ToolResult result = rack.view().call("price", "{\"order\":\"A-17\"}");
      if (!result.text().equals("\"17 costs 1,234.5\"")) {
        throw new IllegalStateException(result.toString());
      }
      System.out.println(result.text());
    }
  }
}
