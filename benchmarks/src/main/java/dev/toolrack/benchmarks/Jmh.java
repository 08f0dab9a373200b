package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/**
 * The medians of one class's JMH benchmarks. The methods take turns, each in a new JVM, so that a
 * slow minute on a shared machine falls on all of them.
 */
final class Jmh {
  private static final int ROUNDS = 3;

  private final Map<String, List<Double>> nanos = new HashMap<>();
  private final Map<String, List<Double>> bytes = new HashMap<>();

  private Jmh() {}

  /** Runs the methods whose names match a pattern. */
  static Jmh run(Class<?> benchmarks, String methods, int threads) throws RunnerException {
    OptionsBuilder options = new OptionsBuilder();
    options
        .include(Pattern.quote(benchmarks.getName()) + "\\.(" + methods + ")$")
        .mode(Mode.AverageTime)
        .timeUnit(TimeUnit.NANOSECONDS)
        .forks(1)
        // Otherwise the first touch of each page of a growing heap is timed too.
        .jvmArgs("-Xms512m", "-Xmx512m", "-XX:+AlwaysPreTouch")
        .threads(threads)
        .warmupIterations(4)
        .warmupTime(TimeValue.seconds(1))
        .measurementIterations(5)
        .measurementTime(TimeValue.milliseconds(500))
        .addProfiler(GCProfiler.class)
        .shouldFailOnError(true)
        .verbosity(VerboseMode.SILENT);
    Jmh results = new Jmh();
    for (int round = 0; round < ROUNDS; round++) {
      new Runner(options.build()).run().forEach(results::add);
    }
    return results;
  }

  private void add(RunResult run) {
    String method = run.getParams().getBenchmark().replaceFirst(".*\\.", "");
    for (IterationResult iteration : run.getAggregatedResult().getIterationResults()) {
      nanos
          .computeIfAbsent(method, m -> new ArrayList<>())
          .add(iteration.getPrimaryResult().getScore());
      bytes
          .computeIfAbsent(method, m -> new ArrayList<>())
          .add(
              requireNonNull(iteration.getSecondaryResults().get("gc.alloc.rate.norm")).getScore());
    }
  }

  double nanos(String method) {
    return Measurement.median(requireNonNull(nanos.get(method), method));
  }

  double bytes(String method) {
    return Measurement.median(requireNonNull(bytes.get(method), method));
  }
}
