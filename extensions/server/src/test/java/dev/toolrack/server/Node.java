package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the official TypeScript tools, which {@code .ci/run} installs. */
final class Node {
  static final Path FOLDER = Path.of("src", "test", "node");

  record Outcome(int status, String output) {}

  private Node() {}

  /** Skips the calling test without them, unless this is CI. */
  static void require() throws InterruptedException {
    boolean present;
    try {
      present =
          Files.isDirectory(FOLDER.resolve("node_modules"))
              && run(List.of("-e", "process.exit(parseInt(process.versions.node) >= 22 ? 0 : 1)"))
                      .status()
                  == 0;
    } catch (IOException e) {
      present = false;
    }
    String reason = "needs Node 22 on the PATH, and npm install in extensions/server/src/test/node";
    assumeTrue(present || "true".equals(System.getenv("CI")), reason);
    assertThat(present).as(reason).isTrue();
  }

  static Outcome run(List<String> arguments) throws IOException, InterruptedException {
    return run("node", arguments);
  }

  static Outcome run(String program, List<String> arguments)
      throws IOException, InterruptedException {
    Path log = Files.createTempFile(Path.of("target"), "node", ".log");
    List<String> command = Stream.concat(Stream.of(program), arguments.stream()).toList();
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      return new Outcome(
          process.waitFor(4, TimeUnit.MINUTES) ? process.exitValue() : -1, Files.readString(log));
    } finally {
      process.destroyForcibly();
      Files.delete(log);
    }
  }
}
