package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * An HTTP tool against the same request written by hand, from the model's JSON text to the body.
 */
final class HttpBenchmark {
  /** Two busy cores leave the JIT little time, and both sides still speed up after 30 s. */
  private static final int WARM_UP_ROUNDS = 100;

  private static final Duration ROUND = Duration.ofMillis(250);
  private static final int ROUNDS = 41;
  private static final String ANSWER = McpServers.answer("wireless headphones");
  private static final String KEY = "sk-shop-4f9c2a71d8e03b65";

  private HttpBenchmark() {}

  static void measure(Report report) throws Exception {
    try (McpProcess api = McpProcess.java(McpServers.Kind.API);
        Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      String url = "http://127.0.0.1:" + api.port();
      rack.secrets().put("key", KEY);
      Map<String, Object> http =
          Map.of(
              "url",
              Payloads.searchUrl(url),
              "headers",
              Map.of("Authorization", "Bearer {{secret:key}}"));
      rack.tools().register(Payloads.httpSearch("search", url).target("http", http).build());
      ToolView view = rack.view();
      Callable<String> ours = () -> view.call("search", Payloads.SEARCH).text();
      Callable<String> bare = byHand(url);

      for (int round = 0; round < WARM_UP_ROUNDS; round++) {
        rate(ours, 4, ROUND);
        rate(bare, 4, ROUND);
      }
      double lowest = Double.MAX_VALUE;
      for (int threads : new int[] {1, 16}) {
        List<Double> ourRates = new ArrayList<>();
        List<Double> bareRates = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
          ourRates.add(rate(ours, threads, ROUND));
          bareRates.add(rate(bare, threads, ROUND));
        }
        report.figure("Toolrack, threads: " + threads, Measurement.median(ourRates), "calls/s");
        report.figure("by hand, threads: " + threads, Measurement.median(bareRates), "calls/s");
        lowest = Math.min(lowest, Measurement.median(ourRates) / Measurement.median(bareRates));
      }
      report.atLeast("http_vs_bare_client", lowest, 0.9);
    }
  }

  private static Callable<String> byHand(String url) {
    HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    ObjectMapper mapper = new ObjectMapper();
    return () -> {
      StringJoiner query = new StringJoiner("&", url + "/search?", "");
      mapper
          .readTree(Payloads.SEARCH)
          .forEachEntry(
              (name, value) -> query.add(name + "=" + URLEncoder.encode(value.asText(), UTF_8)));
      HttpRequest request =
          HttpRequest.newBuilder(URI.create(query.toString()))
              .header("Authorization", "Bearer " + KEY)
              .timeout(Duration.ofSeconds(30))
              .build();
      return client.send(request, BodyHandlers.ofString()).body();
    };
  }

  static double rate(Callable<String> call, int threads, Duration time)
      throws InterruptedException, ExecutionException {
    long start = System.nanoTime();
    Callable<Integer> loop =
        () -> {
          int calls = 0;
          for (; System.nanoTime() - start < time.toNanos(); calls++) {
            String answer = call.call();
            Measurement.check(ANSWER.equals(answer), answer);
          }
          return calls;
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      long calls = 0;
      for (Future<Integer> done : pool.invokeAll(Collections.nCopies(threads, loop))) {
        calls += done.get();
      }
      return calls * 1e9 / (System.nanoTime() - start);
    } finally {
      pool.shutdown();
    }
  }
}
