package dev.toolrack.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Calls per second to one Java SDK server at 16 connections, directly and through a rack. The rack
 * is measured in the caller's process, and as a server between the two. The times are those of
 * {@link McpBenchmark}.
 */
final class ProxyBenchmark {
  private static final int CONNECTIONS = 16;

  private interface Load {
    double callsPerSecond(Duration length) throws Exception;
  }

  private ProxyBenchmark() {}

  static void measure(Report report) throws Exception {
    try (McpProcess server = McpProcess.java(McpServers.Kind.SDK_STATELESS)) {
      String url = "http://127.0.0.1:" + server.port() + "/mcp";
      try (Toolrack rack = McpServers.proxying(url)) {
        ToolView view = rack.view();
        Callable<String> proxied = () -> view.call(McpServers.TOOL, Payloads.SEARCH).text();
        Callable<String> once = byHand(url);
        AtomicLong closed = new AtomicLong();
        Callable<String> direct =
            () -> {
              try {
                return once.call();
              } catch (IOException e) {
                closed.incrementAndGet();
                return once.call();
              }
            };
        double ratio =
            compare(
                report,
                "embedded",
                length -> HttpBenchmark.rate(proxied, CONNECTIONS, length),
                length -> HttpBenchmark.rate(direct, CONNECTIONS, length));
        report.figure(
            "direct calls sent again after a closed connection", (double) closed.get(), "calls");
        report.atLeast("proxy_embedded_vs_direct", ratio, 0.6);
      }
      try (McpProcess gateway = McpProcess.java(McpServers.Kind.GATEWAY, url)) {
        double ratio =
            compare(
                report,
                "as a server",
                new McpLoad(gateway, McpLoad.HANDSHAKE)::run,
                new McpLoad(server, McpLoad.HANDSHAKE)::run);
        report.atLeast("proxy_server_vs_direct", ratio, 0.6);
      }
    }
  }

  private static double compare(Report report, String how, Load proxied, Load direct)
      throws Exception {
    proxied.callsPerSecond(McpBenchmark.WARM_UP);
    direct.callsPerSecond(McpBenchmark.WARM_UP);
    List<Double> through = new ArrayList<>();
    List<Double> straight = new ArrayList<>();
    for (int round = 0; round < McpBenchmark.ROUNDS; round++) {
      through.add(proxied.callsPerSecond(McpBenchmark.ROUND));
      straight.add(direct.callsPerSecond(McpBenchmark.ROUND));
    }
    report.figure("Toolrack " + how, Measurement.median(through), "calls/s");
    report.figure("the same load, direct", Measurement.median(straight), "calls/s");
    return Measurement.median(through) / Measurement.median(straight);
  }

  private static Callable<String> byHand(String url) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    ObjectMapper mapper = new ObjectMapper();
    AtomicLong ids = new AtomicLong();
    return () -> {
      String message =
          "{\"jsonrpc\":\"2.0\",\"id\":"
              + ids.incrementAndGet()
              + ",\"method\":\"tools/call\",\"params\":{\"name\":\""
              + McpServers.TOOL
              + "\",\"arguments\":"
              + Payloads.SEARCH
              + "}}";
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(url))
              .header("Content-Type", "application/json")
              .header("Accept", "application/json, text/event-stream")
              .header("MCP-Protocol-Version", McpLoad.HANDSHAKE)
              .timeout(Duration.ofSeconds(30))
              .POST(BodyPublishers.ofString(message))
              .build();
      return mapper
          .readTree(client.send(request, BodyHandlers.ofString()).body())
          .at("/result/content/0/text")
          .asText();
    };
  }
}
