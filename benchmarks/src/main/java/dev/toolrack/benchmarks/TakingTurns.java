package dev.toolrack.benchmarks;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The median times of two pieces of work that take turns, in microseconds. */
record TakingTurns(double ours, double theirs) {
  /** Each piece returns whether its answer was right. */
  static TakingTurns measure(
      int warmUp, int rounds, Callable<Boolean> ours, Callable<Boolean> theirs) throws Exception {
    List<Double> ourTimes = new ArrayList<>();
    List<Double> theirTimes = new ArrayList<>();
    for (int round = 0; round < warmUp + rounds; round++) {
      ourTimes.add(micros(ours));
      theirTimes.add(micros(theirs));
    }
    return new TakingTurns(
        Measurement.median(ourTimes.subList(warmUp, warmUp + rounds)),
        Measurement.median(theirTimes.subList(warmUp, warmUp + rounds)));
  }

  private static double micros(Callable<Boolean> work) throws Exception {
    long start = System.nanoTime();
    boolean right = work.call();
    long nanos = System.nanoTime() - start;
    Measurement.check(right, work);
    return nanos / 1e3;
  }

  double ratio(Report report, String ourName, String theirName) {
    report.figure(ourName, ours, "us");
    report.figure(theirName, theirs, "us");
    return ours / theirs;
  }
}
