package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The commands of the servers that tests start. */
final class Programs {
  static final String JAVA = Path.of(System.getProperty("java.home"), "bin", "java").toString();
  static final String CLASS_PATH = System.getProperty("java.class.path");

  private static final Path NODE = Path.of("src", "test", "node").toAbsolutePath();

  private Programs() {}

  /** It needs {@link #CLASS_PATH} as {@code CLASSPATH}. */
  static List<String> java(Class<?> main, String... arguments) {
    return join(
        List.of(
            JAVA,
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-Xmx128m",
            main.getName()),
        arguments);
  }

  /** Runs a package of the protocol's own, with any server that it starts kept on loopback. */
  static List<String> node(String name, String... arguments) {
    assumeTrue(
        Files.isDirectory(NODE.resolve("node_modules")) || "true".equals(System.getenv("CI")),
        "needs Node 22, and npm install in extensions/mcp-target/src/test/node");
    return join(
        List.of(
            "node",
            "--require",
            NODE.resolve("loopback.cjs").toString(),
            NODE.resolve("node_modules/@modelcontextprotocol/" + name + "/dist/index.js")
                .toString()),
        arguments);
  }

  private static List<String> join(List<String> start, String... arguments) {
    return Stream.concat(start.stream(), Stream.of(arguments)).toList();
  }

  /** Returns this JVM's descendants that were given an argument. */
  static List<ProcessHandle> marked(String mark) {
    return ProcessHandle.current()
        .descendants()
        .filter(
            process -> process.info().arguments().map(List::of).orElse(List.of()).contains(mark))
        .toList();
  }

  /** An orphan that has ended counts as alive until init collects it, but has no command. */
  static boolean isRunning(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }

  static void await(String what, Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertThat(tries).as(what).isLessThan(3000);
      Thread.sleep(20);
    }
  }
}
