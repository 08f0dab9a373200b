package dev.toolrack.benchmarks;

import java.util.Collection;

/** One subject, measured. It throws if any answer is wrong. */
@FunctionalInterface
interface Measurement {
  void run(Report report) throws Exception;

  /** Ends the run unless something that was timed gave the right answer. */
  static void check(boolean right, Object answer) {
    if (!right) {
      throw new IllegalStateException("wrong answer: " + answer);
    }
  }

  static double median(Collection<Double> values) {
    double[] sorted = values.stream().mapToDouble(Double::doubleValue).sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
