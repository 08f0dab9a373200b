package dev.toolrack.examples;

import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import java.io.PrintStream;
import java.util.Map;

/** Installs a third-party {@link TableTarget}, and calls a tool that it runs. */
public final class TableExample {
  private TableExample() {}

  /** Runs the example. */
  public static void main(String[] args) {
    run(System.out);
  }

  static void run(PrintStream out) {
    try (Toolrack rack = Toolrack.builder().target(new TableTarget()).build()) {
      String definition =
          """
          {
            "name": "return_policy",
            "description": "Returns how many days a customer has to send a product back.",
            "type": "table",
            "sideEffect": "none",
            "inputSchema": {
              "type": "object",
              "properties": { "category": { "type": "string" } },
              "required": ["category"]
            },
            "configuration": {
              "table": {
                "key": "category",
                "rows": { "kitchen": { "days": 30 }, "outdoor": { "days": 14 } }
              }
            }
          }
          """;
      rack.tools().register(Tool.fromJson(definition));
      out.println(rack.view().call("return_policy", Map.of("category", "kitchen")));
      out.println(rack.view().call("return_policy", Map.of("category", "toys")));
    }
  }
}
