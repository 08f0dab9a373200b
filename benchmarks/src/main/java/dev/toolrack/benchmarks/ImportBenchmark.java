package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Importing and registering GitHub's OpenAPI document, against only parsing it. */
public final class ImportBenchmark {
  private static final Path FOLDER = Path.of("benchmarks", "target", "github");
  private static final Path DOCUMENT =
      FOLDER.resolve("node_modules/@octokit/openapi/generated/api.github.com.json");
  private static final int JVMS = 9;
  private static final int RUNS = 15;

  private ImportBenchmark() {}

  /** Returns GitHub's document, which is downloaded the first time. */
  static Path document() throws Exception {
    if (!Files.exists(DOCUMENT)) {
      Npm.install("@octokit/openapi@24.0.0", FOLDER);
    }
    return DOCUMENT;
  }

  static void measure(Report report) throws Exception {
    document();
    Map<String, List<Double>> times = new TreeMap<>();
    for (int i = 0; i < JVMS; i++) {
      for (String work : List.of("parse", "import")) {
        SmallHeap.run(ImportBenchmark.class, work)
            .forEach((what, ms) -> times.computeIfAbsent(what, w -> new ArrayList<>()).add(ms));
      }
    }
    times.forEach((what, all) -> report.figure(what, Measurement.median(all), "ms"));
    double ratio = 0;
    for (String state : List.of(", first in its JVM", ", warm")) {
      ratio =
          Math.max(
              ratio,
              Measurement.median(requireNonNull(times.get("import" + state)))
                  / Measurement.median(requireNonNull(times.get("parse" + state))));
    }
    report.atMost("import_vs_parse", ratio, 5);
  }

  /** Prints the time of the first run, and the median of the last third. */
  public static void main(String[] args) throws IOException {
    List<Double> millis = new ArrayList<>();
    Set<Integer> counts = new HashSet<>();
    for (int i = 0; i < RUNS; i++) {
      System.gc();
      long start = System.nanoTime();
      counts.add(args[0].equals("parse") ? parse() : importAndRegister());
      millis.add((System.nanoTime() - start) / 1e6);
    }
    counts.add(parse());
    Measurement.check(counts.size() == 1, "numbers of operations: " + counts);
    SmallHeap.print(args[0] + ", first in its JVM", millis.get(0));
    SmallHeap.print(args[0] + ", warm", Measurement.median(millis.subList(RUNS * 2 / 3, RUNS)));
  }

  private static int parse() throws IOException {
    int operations = 0;
    for (JsonNode path : new ObjectMapper().readTree(DOCUMENT.toFile()).path("paths")) {
      for (JsonNode member : path) {
        operations += member.has("operationId") ? 1 : 0;
      }
    }
    return operations;
  }

  private static int importAndRegister() {
    try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      rack.connectors().register(OpenApiImporter.named("GitHub").read(DOCUMENT).connector());
      return rack.view().list().size();
    }
  }
}
