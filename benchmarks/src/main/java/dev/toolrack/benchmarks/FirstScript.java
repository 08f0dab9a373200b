package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;

/**
 * From a new rack in a new JVM to its first script's result, against a whole JVM that runs the same
 * script in a plain context. Each has only the jars that it needs. Neither's first start counts.
 */
final class FirstScript {
  private static final int ROUNDS = 9;
  private static final String CODE = "return 499 + args.kg * 120;";

  private static final String DEFINITION =
      "{\"name\":\"postage\",\"type\":\"javascript\",\"inputSchema\":{\"type\":\"object\",\"properties\":{\"kg\":{\"type\":\"number\"}}},"
          + "\"configuration\":{\"javascript\":{\"code\":\""
          + CODE
          + "\"}}}";

  private FirstScript() {}

  static void measure(Report report) throws IOException, InterruptedException {
    String bare = classPathOf("graalvm|benchmarks");
    String all =
        classPathOf(
            "graalvm|benchmarks|toolrack-core|js-target|[/\\\\]core[/\\\\]|fasterxml|vertx|netty");
    List<Double> ours = new ArrayList<>();
    List<Double> theirs = new ArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      ours.add(millisToAnswer(all, InARack.class));
      theirs.add(millisToAnswer(bare, Bare.class));
    }
    double rack = Measurement.median(ours.subList(1, ours.size()));
    double plain = Measurement.median(theirs.subList(1, theirs.size()));
    report.figure("a new rack's first script", rack, "ms");
    report.figure("a bare JVM's", plain, "ms");
    report.atMost("first_script_vs_bare_jvm", rack / plain, 1.0);
  }

  /** A program prints its answer, and its own time if that is not the whole process's. */
  private static double millisToAnswer(String classPath, Class<?> program)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                classPath,
                program.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String[] line = String.valueOf(process.inputReader(UTF_8).readLine()).split(" ", -1);
    double millis = (System.nanoTime() - start) / 1e6;
    Measurement.check(process.waitFor() == 0 && line[0].equals("859"), line[0]);
    return line.length > 1 ? Long.parseLong(line[1]) / 1e6 : millis;
  }

  static final class InARack {
    private InARack() {}

    public static void main(String[] arguments) {
      long start = System.nanoTime();
      try (Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build()) {
        rack.tools().register(Tool.fromJson(DEFINITION));
        System.out.println(
            rack.view().call("postage", "{\"kg\":3}").text() + " " + (System.nanoTime() - start));
      }
    }
  }

  static final class Bare {
    private Bare() {}

    public static void main(String[] arguments) {
      try (Context context =
          Context.newBuilder("js").option("engine.WarnInterpreterOnly", "false").build()) {
        System.out.println(
            context
                .eval("js", "JSON.stringify((args => {" + CODE + "})(JSON.parse('{\"kg\":3}')))")
                .asString());
      }
    }
  }

  private static String classPathOf(String wanted) {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
        .filter(Pattern.compile(wanted).asPredicate().and(entry -> !entry.contains("python")))
        .collect(Collectors.joining(File.pathSeparator));
  }
}
