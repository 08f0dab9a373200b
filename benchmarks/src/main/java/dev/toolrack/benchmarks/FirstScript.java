package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;

/**
 * From a new rack in a new JVM to its first script's result, against a whole JVM that runs the same
 * script in a plain context and has only GraalVM's jars. Neither's first start counts.
 */
final class FirstScript {
  private static final int ROUNDS = 9;
  private static final String CODE = "return 499 + args.kg * 120;";

  private FirstScript() {}

  static void measure(Report report) throws IOException, InterruptedException {
    String all = System.getProperty("java.class.path");
    String bare =
        Stream.of(all.split(File.pathSeparator, -1))
            .filter(
                entry ->
                    (entry.contains("graalvm") && !entry.contains("python"))
                        || entry.endsWith(
                            "benchmarks" + File.separator + "target" + File.separator + "classes"))
            .collect(Collectors.joining(File.pathSeparator));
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
        InputSchema schema =
            InputSchema.fromJson(
                "{\"type\":\"object\",\"properties\":{\"kg\":{\"type\":\"number\"}}}");
        rack.tools()
            .register(
                Tool.builder("postage")
                    .inputSchema(schema)
                    .target("javascript", Map.of("code", CODE))
                    .build());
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
}
