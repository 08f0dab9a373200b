package dev.toolrack.benchmarks;

import static dev.toolrack.benchmarks.Measurement.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.benchmarks.SocketRequest.Answer;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * What a server with a small heap does when key A sends more than it has memory or slots for, and
 * whether key B is served meanwhile. The load comes from this JVM, and the server has its own.
 */
final class ServerOverload {
  private static final int MIB = 1 << 20;
  private static final int LARGE_ANSWER = 8 * MIB;
  private static final Path GITHUB = Path.of("benchmarks", "target", "github");
  private static final Path DOCUMENT =
      GITHUB.resolve("node_modules/@octokit/openapi/generated/api.github.com.json");

  private final SmallServer server;
  private final Report report;

  private interface Run {
    void on(ServerOverload load) throws Exception;
  }

  private ServerOverload(SmallServer server, Report report) {
    this.server = server;
    this.report = report;
  }

  static void measure(Report report) throws Exception {
    run(256, report, ServerOverload::unfinishedUploads);
    run(256, report, ServerOverload::slowUploads);
    run(256, report, load -> load.slowCalls("no arguments", "{}"));
    run(256, report, load -> load.slowCalls("4 MB of text", text("y".repeat(4_000_000))));
    run(
        256,
        report,
        load -> load.slowCalls("4 MB of wide text", text("y".repeat(4_000_000) + "€")));
    run(
        256,
        report,
        load -> load.slowCalls("4 MB of objects", "{\"a\":[" + "{},".repeat(1_300_000) + "{}]}"));
    run(256, report, ServerOverload::tooManyValues);
    run(512, report, load -> load.largeAnswers(true));
    run(512, report, load -> load.largeAnswers(false));
    if (!Files.exists(DOCUMENT)) {
      Npm.install("@octokit/openapi@24.0.0", GITHUB);
    }
    String document = Files.readString(DOCUMENT);
    run(256, report, load -> load.loneImport("JSON", document));
    run(256, report, load -> load.loneImport("a string", Json.write(document)));
  }

  private static void run(int mebibytes, Report report, Run run) throws Exception {
    byte[] large = "x".repeat(LARGE_ANSWER).getBytes(UTF_8);
    ExecutorService threads = Executors.newCachedThreadPool();
    HttpServer upstream =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 256);
    upstream.setExecutor(threads);
    upstream.createContext("/", exchange -> send(large, exchange));
    upstream.start();
    String url = "http://127.0.0.1:" + upstream.getAddress().getPort() + "/";
    try (SmallServer server = SmallServer.start(mebibytes, url)) {
      ServerOverload load = new ServerOverload(server, report);
      load.timeQuickCall(server.keyB());
      run.on(load);
      load.timeQuickCall(server.keyB());
    } finally {
      upstream.stop(0);
      threads.shutdownNow();
    }
  }

  private static void send(byte[] text, HttpExchange exchange) throws IOException {
    try (exchange) {
      exchange.getResponseHeaders().set("Content-Type", "text/plain");
      exchange.sendResponseHeaders(200, text.length);
      // The JDK's server copies each write whole.
      for (int at = 0; at < text.length; at += 1 << 16) {
        exchange.getResponseBody().write(text, at, 1 << 16);
      }
    }
  }

  private void unfinishedUploads() throws Exception {
    byte[] body = message("hash", text("y".repeat(3_000_000)));
    List<SocketRequest> uploads = new ArrayList<>();
    for (int i = 0; i < 50; i++) {
      uploads.add(open(server.keyA(), body).sendUpTo(body.length - 1));
    }
    String sent = "0123456789abc".repeat(300_000);
    checkHash(call(server.keyB(), "hash", text(sent)), sent);
    report.figure("50 unfinished uploads of 3 MB: refused", hangUp(uploads), "uploads");
  }

  private void slowUploads() throws Exception {
    // The rack takes 4 MiB of arguments, so white space fills the rest.
    String sent = "y".repeat(4_000_000);
    int padding = 5 * MIB - message("hash", text(sent)).length;
    byte[] body = message("hash", " ".repeat(padding) + text(sent));
    List<SocketRequest> uploads = new ArrayList<>();
    for (int i = 0; i < 80; i++) {
      uploads.add(open(server.keyA(), body));
    }
    double slowest = 0;
    for (int step = 1; step <= 20; step++) {
      for (SocketRequest upload : uploads) {
        upload.sendUpTo(step * (body.length / 20) - 1);
      }
      Answer health = new SocketRequest(server.port(), "GET /health", "", new byte[0]).answer();
      check(health.status() == 200, health);
      timeQuickCall(server.keyA());
      slowest = Math.max(slowest, timeQuickCall(server.keyB()));
    }
    report.figure("80 slow uploads of 5 MiB: refused", hangUp(uploads), "uploads");
    report.figure("  the other key's slowest call", slowest, "ms");
    await("room after the uploads", () -> !open(server.keyA(), body).sendAll().answer().isBusy());
    checkHash(open(server.keyA(), body).sendAll().answer(), sent);
  }

  /** Returns how many of the uploads were refused, which must be some. */
  private static int hangUp(List<SocketRequest> uploads) throws IOException {
    int refused = 0;
    for (SocketRequest upload : uploads) {
      if (upload.isAnswered()) {
        Answer answer = upload.answer();
        check(answer.isBusy(), answer);
        refused++;
      }
      upload.close();
    }
    check(refused > 0, "no upload was refused");
    return refused;
  }

  private void slowCalls(String what, String arguments) throws Exception {
    byte[] body = message("wait", arguments);
    List<SocketRequest> calls = atOnce(16, 1024, () -> open(server.keyA(), body).sendAll());
    await("every call to run or be refused", () -> answered(calls) + waiting() == calls.size());
    int running = waiting();
    check(running > 0, "no call ran");
    double millis = timeQuickCall(server.keyB());
    check(call(server.keyB(), "release", "{}").status() == 200, "the calls were not released");
    int released = 0;
    for (SocketRequest call : calls) {
      Answer answer = call.answer();
      check(answer.isBusy() || resultOf(answer).equals("released"), answer);
      released += answer.isBusy() ? 0 : 1;
    }
    check(released == running, released + " answers for " + running + " calls");
    report.figure("1,024 slow calls with " + what + ": run", running, "calls");
    report.figure("  the other key's call", millis, "ms");
  }

  /** The tree of these 4 MB would take about 200 MB. */
  private void tooManyValues() throws IOException {
    String nest = "[".repeat(50) + "]".repeat(50) + ",";
    Answer answer = call(server.keyA(), "hash", "{\"a\":[" + nest.repeat(40_000) + "1]}");
    check(answer.status() == 413, answer);
  }

  private int waiting() throws IOException {
    return Integer.parseInt(resultOf(call(server.keyB(), "waiting", "{}")));
  }

  private void largeAnswers(boolean reading) throws Exception {
    byte[] body = message("large", "{}");
    List<Boolean> delivered = new ArrayList<>();
    if (reading) {
      delivered.addAll(
          atOnce(200, 200, () -> isDelivered(open(server.keyA(), body).sendAll().answer())));
    } else {
      List<SocketRequest> calls = atOnce(16, 200, () -> open(server.keyA(), body).sendAll());
      await("every answer to begin", () -> answered(calls) == calls.size());
      check(isDelivered(call(server.keyB(), "large", "{}")), "the other key got no answer");
      for (SocketRequest call : calls) {
        delivered.add(isDelivered(call.answer()));
      }
    }
    check(delivered.contains(true), "no answer was delivered");
    report.figure(
        "200 answers of 8 MiB, read " + (reading ? "at once" : "last") + ": delivered",
        Collections.frequency(delivered, true),
        "answers");
  }

  private static boolean isDelivered(Answer answer) {
    String result = resultOf(answer);
    boolean whole = result.length() == LARGE_ANSWER;
    // Either the server found no room, or the call's time ran out while it waited for the rack's.
    boolean told =
        result.contains("no room for its answer") || result.contains("no memory for its");
    check(whole || told, answer);
    return whole;
  }

  private void loneImport(String form, String document) throws IOException {
    byte[] body = ("{\"name\":\"github\",\"document\":" + document + "}").getBytes(UTF_8);
    long start = System.nanoTime();
    Answer answer =
        new SocketRequest(server.port(), "POST /api/v1/imports/openapi", server.keyA(), body)
            .sendAll()
            .answer();
    check(answer.status() == 201, answer);
    report.figure("importing 13 MB, sent as " + form, (System.nanoTime() - start) / 1e6, "ms");
  }

  private double timeQuickCall(String key) throws IOException {
    long start = System.nanoTime();
    checkHash(call(key, "hash", text("quick")), "quick");
    return (System.nanoTime() - start) / 1e6;
  }

  private static void checkHash(Answer answer, String sent) {
    check(resultOf(answer).equals(Integer.toString(sent.hashCode())), answer);
  }

  private static String resultOf(Answer answer) {
    check(answer.status() == 200, answer);
    return Json.parse(answer.body()).at("/result/content/0/text").asText();
  }

  private Answer call(String key, String tool, String arguments) throws IOException {
    return open(key, message(tool, arguments)).sendAll().answer();
  }

  private SocketRequest open(String key, byte[] body) throws IOException {
    return new SocketRequest(server.port(), "POST /mcp", key, body);
  }

  private static String text(String value) {
    return Json.write(Map.of("a", value));
  }

  private static byte[] message(String tool, String arguments) {
    return "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"%s\",\"arguments\":%s}}"
        .formatted(tool, arguments)
        .getBytes(UTF_8);
  }

  private static int answered(List<SocketRequest> requests) throws IOException {
    int count = 0;
    for (SocketRequest request : requests) {
      count += request.isAnswered() ? 1 : 0;
    }
    return count;
  }

  private static <T> List<T> atOnce(int threads, int times, Callable<T> task) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    try {
      List<T> results = new ArrayList<>();
      for (Future<T> result : pool.invokeAll(Collections.nCopies(times, task))) {
        results.add(result.get());
      }
      return results;
    } finally {
      pool.shutdownNow();
    }
  }

  private static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      check(tries < 500, "waited in vain for " + what);
      Thread.sleep(100);
    }
  }
}
