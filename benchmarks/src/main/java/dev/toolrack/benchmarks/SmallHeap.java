package dev.toolrack.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a main class in a JVM of its own, which ends if it needs more than 256 MB of heap. */
final class SmallHeap {
  private SmallHeap() {}

  /** Returns the figures that the class printed, each as a line of name, tab and number. */
  static Map<String, Double> run(Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    return run(256, main, arguments);
  }

  /** Like {@link #run(Class, String...)}, with another heap. */
  static Map<String, Double> run(int mebibytes, Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + mebibytes + "m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    Measurement.check(process.waitFor() == 0, output);
    Map<String, Double> figures = new LinkedHashMap<>();
    output
        .lines()
        .map(line -> line.split("\t", 2))
        .forEach(pair -> figures.put(pair[0], Double.valueOf(pair[1])));
    return figures;
  }

  /** Hands a figure from the child to {@link #run}. */
  static void print(String name, double value) {
    System.out.println(name + "\t" + value);
  }
}
