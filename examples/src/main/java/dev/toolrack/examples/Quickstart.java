package dev.toolrack.examples;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.Connector;
import dev.toolrack.Execution;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A tour of Toolrack against a small shop API. Its working directory is {@code examples}. */
public final class Quickstart {
  private final Toolrack rack;
  private final PrintStream out;

  private Quickstart(Toolrack rack, PrintStream out) {
    this.rack = rack;
    this.out = out;
  }

  /** Runs the tour. */
  public static void main(String[] args) throws IOException {
    run(System.out);
  }

  static void run(PrintStream out) throws IOException {
    try (ShopApi shop = ShopApi.start();
        Toolrack rack =
            Toolrack.builder()
                .target(HttpTarget.create())
                .target(JavaScriptTarget.create())
                .build()) {
      // The shop's port differs on each run, so its address comes in the same way as its key.
      rack.secrets().put("shop_url", shop.url());
      rack.secrets().put("shop_api_key", ShopApi.KEY, AllowedHosts.of("127.0.0.1"));

      Quickstart tour = new Quickstart(rack, out);
      tour.defineTools();
      ToolView support = tour.offerToolset();
      tour.makeCalls(support);
      tour.disableConnector(support);
      tour.printLog();
    }
  }

  private void defineTools() {
    out.println("1. Load three tools from JSON files, and add one in Java");
    List<Tool> shopTools = new ArrayList<>(Tool.read(Path.of("tools/lookup_order.json")));
    shopTools.addAll(Tool.read(Path.of("tools/search_products.json")));
    rack.connectors().register(Connector.of("Shop API", shopTools));
    rack.tools().registerAll(Tool.read(Path.of("tools/shipping_cost.json")));

    Tool points =
        Tool.builder("loyalty_points")
            .description("Returns the loyalty points of the customer who is asking.")
            .sideEffect(SideEffect.READ_ONLY)
            .build();
    Map<String, Integer> balances = Map.of("ann", 240);
    rack.tools()
        .register(
            points,
            call -> ToolResult.of(Map.of("points", balances.getOrDefault(call.caller().id(), 0))));

    for (Tool tool : rack.tools().list()) {
      out.printf("   %-16s %s%n", tool.name(), tool.type().orElse("java"));
    }
  }

  private ToolView offerToolset() {
    out.printf("%n2. Offer them as the toolset \"support\", with lookup_order renamed%n");
    rack.toolsets().addConnector("support", "shop-api");
    rack.toolsets().add("support", "shipping_cost", "loyalty_points");
    rack.toolsets()
        .override("support", "lookup_order", ToolOverride.builder().name("find_order").build());

    ToolView support = rack.view("support").as(Caller.of("ann"));
    printOffer(support);
    return support;
  }

  private void makeCalls(ToolView support) {
    out.printf("%n3. Call them as a model would%n");
    call(support, "find_order", "{\"order_id\":\"A-17\"}");
    call(support, "search_products", "{\"query\":\"kettle\",\"max_price\":50}");
    call(support, "shipping_cost", "{\"kilograms\":2.5}");
    call(support, "loyalty_points", "{}");

    out.printf("%n4. A bad call gets an answer that the model can act on%n");
    call(support, "search_products", "{\"category\":\"garden\",\"limit\":500}");

    out.printf("%n5. The shop echoes its API key in an error, and the model never sees it%n");
    call(support, "find_order", "{\"order_id\":\"Z-99\"}");
  }

  private void disableConnector(ToolView support) {
    out.printf("%n6. Disable the shop's connector%n");
    rack.connectors().setRegistrationStatus("shop-api", RegistrationStatus.DISABLED);
    printOffer(support);
    call(support, "find_order", "{\"order_id\":\"A-17\"}");
  }

  private void printLog() {
    out.printf("%n7. The log has every call, newest first%n");
    for (Execution execution : rack.executions().list()) {
      out.printf(
          Locale.ROOT,
          "   %-16s %-4s %-18s %4d ms%n",
          execution.tool(),
          execution.caller(),
          execution.verdict(),
          execution.duration().toMillis());
    }
  }

  private void printOffer(ToolView view) {
    for (ToolDescriptor tool : view.list()) {
      out.println(
          "   " + tool.name() + "(" + String.join(", ", tool.inputSchema().parameters()) + ")");
    }
  }

  private void call(ToolView view, String name, String arguments) {
    ToolResult result = view.call(name, arguments);
    out.println("   > " + name + " " + arguments);
    (result.verdict() + ": " + result.text()).lines().forEach(line -> out.println("     " + line));
  }
}
