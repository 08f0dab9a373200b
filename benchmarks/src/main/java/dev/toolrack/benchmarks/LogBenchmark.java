package dev.toolrack.benchmarks;

import dev.toolrack.Execution;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import dev.toolrack.jdbc.WhenFull;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * "The last 20 calls of this tool" in a SQLite log of 1,000,000 records, against one of 100,000.
 *
 * <p>It asks for tools that are called all the time, and for tools whose only calls are the oldest
 * in the log, which a scan from the newest would find last. The ratio is the worse of the two.
 */
final class LogBenchmark {
  private static final int TOOLS = 100;
  private static final int PAGE = 20;
  private static final int ROUNDS = 60;
  private static final long START = Instant.parse("2026-01-01T00:00:00Z").toEpochMilli();

  private LogBenchmark() {}

  static void measure(Report report) throws IOException {
    try (Log small = new Log(100_000, report);
        Log large = new Log(1_000_000, report)) {
      double ratio = 0;
      for (String kind : List.of("busy", "retired")) {
        List<Double> smallTimes = new ArrayList<>();
        List<Double> largeTimes = new ArrayList<>();
        for (int i = 0; i < ROUNDS * TOOLS; i++) {
          smallTimes.add(small.micros(kind, i % TOOLS));
          largeTimes.add(large.micros(kind, i % TOOLS));
        }
        double smallTime = warmMedian(smallTimes);
        double largeTime = warmMedian(largeTimes);
        report.figure("last 20 of a " + kind + " tool in 100,000", smallTime, "us");
        report.figure("last 20 of a " + kind + " tool in 1,000,000", largeTime, "us");
        ratio = Math.max(ratio, largeTime / smallTime);
      }
      report.atMost("log_1m_vs_100k", ratio, 2);
    }
  }

  private static double warmMedian(List<Double> times) {
    return Measurement.median(times.subList(times.size() / 2, times.size()));
  }

  private static Execution record(int n) {
    UUID id = new UUID(((START + n) << 16) | 0x7000, Long.MIN_VALUE | n);
    return Execution.builder(id.toString(), Instant.ofEpochMilli(START + n))
        .tool((n < TOOLS * PAGE ? "retired" : "busy") + n % TOOLS)
        .caller("user" + n % 37)
        .verdict(n % 53 == 0 ? Verdict.UPSTREAM_ERROR : Verdict.OK)
        .duration(Duration.ofMillis(n % 200))
        .argumentBytes(40)
        .resultBytes(900)
        .build();
  }

  private static final class Log implements AutoCloseable {
    private final int size;
    private final Path file;
    private final Toolrack rack;

    Log(int size, Report report) throws IOException {
      this.size = size;
      file = Files.createTempFile(Path.of("benchmarks", "target"), "log", ".db");
      JdbcStore.Builder store =
          JdbcStore.builder(MasterKey.generate()).logQueue(10_000, WhenFull.WAIT);
      long start = System.nanoTime();
      try (JdbcStore writer = store.open(file)) {
        IntStream.range(0, size).mapToObj(LogBenchmark::record).forEach(writer::log);
      }
      report.figure("writing " + size, size / ((System.nanoTime() - start) / 1e9), "records/s");
      report.figure("file of " + size, Files.size(file) / (double) size, "bytes a record");
      rack = Toolrack.builder().store(store.open(file)).build();
    }

    double micros(String kind, int tool) {
      long start = System.nanoTime();
      List<Execution> found = rack.executions().tool(kind + tool).limit(PAGE).list();
      double micros = (System.nanoTime() - start) / 1e3;
      int end = kind.equals("busy") ? size : TOOLS * PAGE;
      List<Execution> right =
          IntStream.rangeClosed(1, PAGE).mapToObj(i -> record(end - i * TOOLS + tool)).toList();
      Measurement.check(found.equals(right), found);
      return micros;
    }

    @Override
    public void close() throws IOException {
      rack.close();
      Files.delete(file);
    }
  }
}
