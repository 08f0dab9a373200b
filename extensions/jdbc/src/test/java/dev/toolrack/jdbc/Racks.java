package dev.toolrack.jdbc;

import dev.toolrack.Configuration;
import dev.toolrack.Connector;
import dev.toolrack.Execution;
import dev.toolrack.Store;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;

/** Racks and tools for the tests. */
final class Racks {
  private Racks() {}

  /** Tools of the type {@code echo} reply with fixed text, or with a secret spelt backwards. */
  static Toolrack on(Store store) {
    Target echo =
        new Target() {
          @Override
          public String type() {
            return "echo";
          }

          @Override
          public boolean isSafeForTenants() {
            return true;
          }

          @Override
          public ToolHandler bind(Tool tool) {
            String reply = Configuration.of(tool).string("reply");
            return call ->
                ToolResult.text(
                    reply.startsWith("secret:")
                        ? backwards(call.secret(reply.substring(7), "shop.example"))
                        : reply);
          }
        };
    return Toolrack.builder().target(echo).store(store).build();
  }

  static Tool echo(String name, String reply) {
    return Tool.builder(name).target("echo", Map.of("reply", reply)).build();
  }

  /** Returns a connector whose tools have the generation in their names. */
  static Connector shop(int generation, int tools) {
    return Connector.of(
        "shop",
        "generation " + generation,
        IntStream.range(0, tools).mapToObj(i -> echo("g" + generation + "_" + i, "hi")).toList());
  }

  /** Returns the value that a running tool gets. */
  static String secret(Toolrack rack, String name) {
    rack.tools()
        .register(
            Tool.builder("peek").build(),
            call -> ToolResult.text(backwards(call.secret(name, "shop.example"))));
    String text = rack.view().call("peek", "{}").text();
    rack.tools().remove("peek");
    return backwards(text);
  }

  /** Takes a secret past redaction. */
  static String backwards(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  static List<String> names(ToolView view) {
    return view.list().stream().map(ToolDescriptor::name).toList();
  }

  static Execution call(Instant time, String tool) {
    UUID id = new UUID((time.toEpochMilli() << 16) | 0x7000, Long.MIN_VALUE);
    return Execution.builder(id.toString(), time)
        .tool(tool)
        .caller("ada")
        .verdict(Verdict.OK)
        .build();
  }

  static void eventually(Runnable assertion) {
    for (int tries = 0; tries < 1500; tries++) {
      try {
        assertion.run();
        return;
      } catch (AssertionError notYet) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
      }
    }
    assertion.run();
  }
}
