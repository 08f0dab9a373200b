package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.server.AdminSettings;
import dev.toolrack.server.ApiKeys;
import dev.toolrack.server.ToolrackServer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A server with default settings and two keys, in a JVM of its own that ends at its first {@link
 * OutOfMemoryError}.
 */
record SmallServer(Process process, int port, String keyA, String keyB) implements AutoCloseable {
  /** The tool {@code large} fetches the given URL. */
  static SmallServer start(int mebibytes, String upstream) throws IOException {
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + mebibytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                SmallServer.class.getName(),
                upstream)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String[] line =
        requireNonNull(process.inputReader(UTF_8).readLine(), "the server did not start")
            .split(" ", 3);
    return new SmallServer(process, Integer.parseInt(line[0]), line[1], line[2]);
  }

  /** Prints the port and the keys. Ends when the benchmark does. */
  public static void main(String[] arguments) throws IOException {
    Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
    CountDownLatch released = new CountDownLatch(1);
    AtomicInteger waiting = new AtomicInteger();
    add(rack, "hash", call -> ToolResult.of(call.arguments().path("a").asText().hashCode()));
    add(
        rack,
        "wait",
        call -> {
          waiting.incrementAndGet();
          try {
            released.await();
          } finally {
            // A real tool would use its arguments after the wait, so they must stay in the heap.
            Reference.reachabilityFence(call);
          }
          return ToolResult.text("released");
        });
    add(rack, "waiting", call -> ToolResult.of(waiting.get()));
    add(
        rack,
        "release",
        call -> {
          released.countDown();
          return ToolResult.text("released");
        });
    rack.tools()
        .register(Tool.builder("large").target("http", Map.of("url", arguments[0])).build());
    ApiKeys keys = ApiKeys.of(rack);
    int port =
        ToolrackServer.builder(rack)
            .port(0)
            .adminApi(AdminSettings.defaults())
            .start()
            .uri()
            .getPort();
    System.out.println(port + " " + keys.createAdmin("a") + " " + keys.createAdmin("b"));
    System.in.transferTo(OutputStream.nullOutputStream());
    System.exit(0);
  }

  private static void add(Toolrack rack, String name, ToolHandler handler) {
    rack.tools().register(Tool.builder(name).build(), handler);
  }

  @Override
  public void close() {
    boolean alive = process.isAlive();
    process.destroyForcibly().onExit().join();
    Measurement.check(alive, "the server ran out of memory");
  }
}
