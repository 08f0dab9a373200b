package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.zip.GZIPOutputStream;

/**
 * 200 HTTP calls at once in a heap of 512 MB, each answered with 8 MiB of JSON. A call must get the
 * whole answer or be told that the host had no memory. The server has a heap of its own.
 */
public final class LargeAnswers {
  private static final int CALLS = 200;
  private static final int ANSWER_BYTES = 8 << 20;
  private static final int PIECE_BYTES = 64 << 10;
  private static final String SECONDS = "all have ended after";

  private LargeAnswers() {}

  static void measure(Report report) throws Exception {
    byte[] plain = answer().getBytes(UTF_8);
    byte[] packed = gzip(plain);
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 2 * CALLS);
    ExecutorService threads = Executors.newCachedThreadPool();
    server.setExecutor(threads);
    server.createContext("/declared", exchange -> send(exchange, plain, plain.length));
    server.createContext("/chunked", exchange -> send(exchange, plain, 0));
    server.createContext(
        "/gzip",
        exchange -> {
          exchange.getResponseHeaders().set("Content-Encoding", "gzip");
          send(exchange, packed, packed.length);
        });
    server.start();
    try {
      for (String form : List.of("declared", "chunked", "gzip")) {
        String url = "http://127.0.0.1:" + server.getAddress().getPort() + "/" + form;
        SmallHeap.run(512, LargeAnswers.class, url)
            .forEach(
                (what, value) ->
                    report.figure(form + ", " + what, value, what.equals(SECONDS) ? "s" : "calls"));
      }
    } finally {
      server.stop(0);
      threads.shutdownNow();
    }
  }

  private static String answer() {
    StringBuilder json = new StringBuilder(ANSWER_BYTES).append('[');
    for (int id = 0; json.length() < ANSWER_BYTES - 100; id++) {
      json.append("{\"id\":").append(id).append(",\"status\":\"shipped\"},");
    }
    String padding = "x".repeat(ANSWER_BYTES - json.length() - 3);
    return json.append('"').append(padding).append("\"]").toString();
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(bytes);
    }
    return packed.toByteArray();
  }

  /** Writes in pieces, since the JDK's server copies each write. A length of 0 means chunked. */
  private static void send(HttpExchange exchange, byte[] body, int length) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(200, length);
      for (int at = 0; at < body.length; at += PIECE_BYTES) {
        exchange.getResponseBody().write(body, at, Math.min(PIECE_BYTES, body.length - at));
      }
    }
  }

  /** Calls the URL that is given, and prints how the calls ended. */
  public static void main(String[] args) throws Exception {
    String expected = answer();
    ExecutorService threads = Executors.newFixedThreadPool(CALLS);
    try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      rack.tools().register(Tool.builder("orders").target("http", Map.of("url", args[0])).build());
      CyclicBarrier together = new CyclicBarrier(CALLS);
      Callable<Boolean> call =
          () -> {
            together.await();
            return isAnswered(rack.view(), expected);
          };
      long start = System.nanoTime();
      int answered = 0;
      for (Future<Boolean> outcome : threads.invokeAll(Collections.nCopies(CALLS, call))) {
        answered += outcome.get() ? 1 : 0;
      }
      Measurement.check(answered > 0, "no call was answered");
      SmallHeap.print("answered whole", answered);
      SmallHeap.print("refused for want of memory", CALLS - answered);
      SmallHeap.print(SECONDS, (System.nanoTime() - start) / 1e9);
    } finally {
      threads.shutdownNow();
    }
  }

  private static boolean isAnswered(ToolView view, String expected) {
    ToolResult result = view.call("orders", "{}");
    if (result.isError()) {
      Measurement.check(
          result.verdict() == Verdict.LIMIT_EXCEEDED && result.text().contains("no memory"),
          result.text());
      return false;
    }
    Measurement.check(result.text().equals(expected), "a changed body");
    return true;
  }
}
