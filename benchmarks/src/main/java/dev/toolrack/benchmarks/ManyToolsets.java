package dev.toolrack.benchmarks;

import dev.toolrack.Connector;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.util.stream.IntStream;

/**
 * Switching one tool of a connector of 1,000, which 1,000 toolsets have, or 10. Each has an
 * override.
 */
final class ManyToolsets {
  private static final int TOOLS = 1000;

  private ManyToolsets() {}

  static void measure(Report report) throws Exception {
    try (Toolrack many = rackWith(1000);
        Toolrack few = rackWith(10)) {
      TakingTurns times =
          TakingTurns.measure(20_000, 5000, () -> switches(many), () -> switches(few));
      report.atMost(
          "change_1k_vs_10_toolsets",
          times.ratio(report, "off and on again, with 1,000 toolsets", "with 10"),
          10);
    }
  }

  private static Toolrack rackWith(int toolsets) {
    Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
    rack.connectors()
        .register(
            Connector.of(
                "shop",
                "Shop",
                IntStream.range(0, TOOLS)
                    .mapToObj(
                        i -> Payloads.httpSearch("search" + i, "https://shop.example").build())
                    .toList()));
    for (int i = 0; i < toolsets; i++) {
      rack.toolsets().addConnector("set" + i, "shop");
      rack.toolsets()
          .override("set" + i, "search" + i, ToolOverride.builder().name("find").build());
    }
    return rack;
  }

  private static boolean switches(Toolrack rack) {
    rack.tools().disable("search7");
    boolean gone = rack.view("set9").get("search7").isEmpty();
    rack.tools().enable("search7");
    return gone && rack.view("set9").get("search7").isPresent();
  }
}
