package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.toolrack.benchmarks.McpServers.Kind;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Calls per second over Streamable HTTP at 16 connections: against the Java SDK with a Java tool,
 * and against MCP Toolbox with an HTTP tool. Each server has a process to itself. Toolrack checks
 * an API key, validates and logs; each peer is taken in whichever of its set-ups turns out fastest.
 *
 * <p>{@code MCP_WARM_UP} and {@code MCP_ROUND} in the environment change those times, in seconds.
 */
final class McpBenchmark {
  static final int ROUNDS = 5;
  static final Duration WARM_UP = seconds("MCP_WARM_UP", 30);
  static final Duration ROUND = seconds("MCP_ROUND", 3);

  private record Side(String name, boolean ours, McpLoad load) {}

  private McpBenchmark() {}

  private static Duration seconds(String variable, int usual) {
    String value = System.getenv(variable);
    return Duration.ofMillis(
        Math.round(1000 * (value == null ? usual : Double.parseDouble(value))));
  }

  static void measure(Report report) throws Exception {
    Path toolbox = McpProcess.installToolbox();
    try (McpProcess ours = McpProcess.java(Kind.TOOLRACK);
        McpProcess older = McpProcess.java(Kind.SDK_STATELESS);
        McpProcess async = McpProcess.java(Kind.SDK_MODERN_ASYNC);
        McpProcess sync = McpProcess.java(Kind.SDK_MODERN_SYNC)) {
      List<Side> sides =
          List.of(
              new Side("Java tool, Toolrack", true, new McpLoad(ours, McpLoad.HANDSHAKE)),
              new Side("Java tool, Toolrack", true, new McpLoad(ours, McpLoad.STATELESS)),
              new Side(
                  "Java tool, SDK on Jetty, stateless",
                  false,
                  new McpLoad(older, McpLoad.HANDSHAKE)),
              new Side(
                  "Java tool, SDK on Jetty, async", false, new McpLoad(async, McpLoad.STATELESS)),
              new Side(
                  "Java tool, SDK on Jetty, sync", false, new McpLoad(sync, McpLoad.STATELESS)));
      report.atLeast("mcp_vs_java_sdk", compare(sides, report), 1.5);
    }
    try (McpProcess api = McpProcess.java(Kind.API);
        McpProcess ours = McpProcess.java(Kind.TOOLRACK, "http://127.0.0.1:" + api.port());
        McpProcess theirs = McpProcess.toolbox(toolbox, api.port())) {
      List<Side> sides = new ArrayList<>();
      for (String revision : List.of(McpLoad.HANDSHAKE, McpLoad.STATELESS)) {
        sides.add(new Side("HTTP tool, Toolrack", true, new McpLoad(ours, revision)));
        sides.add(new Side("HTTP tool, Toolbox", false, new McpLoad(theirs, revision)));
      }
      report.atLeast("mcp_vs_toolbox", compare(sides, report), 1.3);
    }
  }

  /** Returns our rate over the fastest peer's, on the revision of the protocol that it spoke. */
  private static double compare(List<Side> sides, Report report) throws IOException {
    Map<Side, List<Double>> rates = new LinkedHashMap<>();
    for (Side side : sides) {
      side.load().run(WARM_UP);
    }
    // Taking turns spreads a noisy minute over every side.
    for (int round = 0; round < ROUNDS; round++) {
      for (Side side : sides) {
        rates.computeIfAbsent(side, first -> new ArrayList<>()).add(side.load().run(ROUND));
      }
    }
    ToDoubleFunction<Side> rate = side -> Measurement.median(requireNonNull(rates.get(side)));
    sides.forEach(
        side ->
            report.figure(
                side.name() + ", " + side.load().revision(), rate.applyAsDouble(side), "calls/s"));
    Side best =
        sides.stream()
            .filter(side -> !side.ours())
            .max(Comparator.comparingDouble(rate))
            .orElseThrow();
    Side ours =
        sides.stream()
            .filter(side -> side.ours() && side.load().revision().equals(best.load().revision()))
            .findFirst()
            .orElseThrow();
    return rate.applyAsDouble(ours) / rate.applyAsDouble(best);
  }
}
