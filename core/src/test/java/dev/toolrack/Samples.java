package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;

/** Definitions and racks that many tests start from. */
final class Samples {
  private static final InputSchema ORDER_SCHEMA =
      InputSchema.fromJson(
          """
      {"type":"object","required":["order_id"],"properties":{
        "order_id":{"type":"string","description":"Order id"},"tenant":{"type":"string"}}}""");

  private Samples() {}

  /** A builder with the {@link EchoTarget} installed. */
  static Toolrack.Builder rackBuilder() {
    return Toolrack.builder().target(new EchoTarget());
  }

  /** A rack in memory, which holds nothing that needs closing. */
  static Toolrack rack(Tool... tools) {
    Toolrack rack = rackBuilder().build();
    rack.tools().registerAll(List.of(tools));
    return rack;
  }

  /** Registers a Java tool without parameters and returns the view that offers it. */
  static ToolView handledBy(Toolrack rack, String name, ToolHandler handler) {
    rack.tools().register(javaTool(name), handler);
    return rack.view();
  }

  static Tool javaTool(String name) {
    return Tool.builder(name).build();
  }

  /** A stored tool that answers with its own name. */
  static Tool echo(String name) {
    return echo(name, name);
  }

  static Tool echo(String name, String reply) {
    return Tool.builder(name).target("echo", Map.of("reply", reply)).build();
  }

  /** A stored tool that takes {@code order_id} and an optional {@code tenant}. */
  static Tool orders(String name) {
    return echo(name).toBuilder().description("Finds an order").inputSchema(ORDER_SCHEMA).build();
  }

  static ToolOverride renamed(String name) {
    return ToolOverride.builder().name(name).build();
  }

  static List<String> names(ToolView view) {
    return view.list().stream().map(ToolDescriptor::name).toList();
  }

  static List<String> names(List<Tool> tools) {
    return tools.stream().map(Tool::name).toList();
  }

  static String reply(ToolResult result) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.OK);
    return result.json().orElseThrow().get("reply").textValue();
  }
}
