package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A server on loopback, in a process of its own.
 *
 * @param headers what each request must carry, as lines of HTTP
 */
record McpProcess(Process process, int port, String headers) implements AutoCloseable {
  private static final String TOOLBOX_VERSION = "1.12.0";
  private static final Path FOLDER = Path.of("benchmarks", "target", "toolbox");

  /** Every JVM gets the same options. */
  static McpProcess java(McpServers.Kind kind, String... arguments) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xms512m",
                "-Xmx512m",
                "-cp",
                System.getProperty("java.class.path"),
                McpServers.class.getName(),
                kind.name()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String[] line =
        requireNonNull(process.inputReader(UTF_8).readLine(), kind + " did not start")
            .split(" ", 2);
    return new McpProcess(
        process, Integer.parseInt(line[0]), line.length > 1 ? line[1] + "\r\n" : "");
  }

  /** Installs Google's own npm package, and returns the program that it holds for this platform. */
  static Path installToolbox() throws IOException, InterruptedException {
    Npm.install("@toolbox-sdk/server@" + TOOLBOX_VERSION, FOLDER);
    try (Stream<Path> files = Files.walk(FOLDER.resolve("node_modules/@toolbox-sdk"))) {
      return files.filter(file -> file.endsWith("bin/toolbox")).findFirst().orElseThrow();
    }
  }

  static McpProcess toolbox(Path program, int apiPort) throws IOException, InterruptedException {
    Path config =
        Files.writeString(
            FOLDER.resolve("tools.yaml"),
            """
        sources:
          shop:
            kind: http
            baseUrl: http://127.0.0.1:%d
            allowedIpRanges: ["127.0.0.1/32"]
        tools:
          %s:
            kind: http
            source: shop
            method: GET
            path: /search
            description: Searches the products.
            queryParams:
              - {name: query, type: string, description: Words}
              - {name: category, type: string, description: Category}
              - {name: minPrice, type: float, description: Lowest price}
              - {name: maxPrice, type: float, description: Highest price}
              - {name: inStock, type: boolean, description: In stock}
              - {name: limit, type: integer, description: Limit}
        """
                .formatted(apiPort, McpServers.TOOL));
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    Path log = FOLDER.resolve("toolbox.log");
    // At its usual level it logs every request.
    Process process =
        new ProcessBuilder(
                program.toString(),
                "--config",
                config.toString(),
                "-a",
                "127.0.0.1",
                "-p",
                String.valueOf(port),
                "--log-level",
                "ERROR",
                "--disable-version-check",
                "--disable-reload")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    for (int tries = 0; tries < 300 && process.isAlive(); tries++) {
      try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
        return new McpProcess(process, probe.getPort(), "");
      } catch (ConnectException notYet) {
        Thread.sleep(100);
      }
    }
    process.destroyForcibly();
    throw new IOException("MCP Toolbox did not start: " + Files.readString(log));
  }

  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
