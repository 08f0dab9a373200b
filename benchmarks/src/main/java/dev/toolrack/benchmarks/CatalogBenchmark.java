package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** How calling and registering scale with the number of tools, and what a tool costs in heap. */
public class CatalogBenchmark {
  private static final int MANY = 10_000;
  private static final int ROUNDS = 9;

  /** A rack in which ten tools, spread over the catalog, are called in turn. */
  abstract static class Rack {
    private final ToolView view;
    private final List<String> names;
    private int next;

    Rack(int tools) {
      // Both sides make as many tools, so that the JIT has seen the same before it starts.
      CallBenchmark.rackOf(MANY + 10 - tools).close();
      view = CallBenchmark.rackOf(tools).view();
      names = IntStream.range(0, 10).mapToObj(i -> "search" + i * tools / 10).toList();
    }

    void call() {
      next = (next + 1) % names.size();
      CallBenchmark.check(view.call(names.get(next), Payloads.SEARCH).text());
    }
  }

  /** Ten tools. */
  @State(Scope.Thread)
  public static class Few extends Rack {
    public Few() {
      super(10);
    }
  }

  /** Ten thousand tools. */
  @State(Scope.Thread)
  public static class Many extends Rack {
    public Many() {
      super(MANY);
    }
  }

  @Benchmark
  public void few(Few rack) {
    rack.call();
  }

  @Benchmark
  public void many(Many rack) {
    rack.call();
  }

  static void measure(Report report) throws Exception {
    Jmh times = Jmh.run(CatalogBenchmark.class, ".*", 1);
    report.figure("a call among 10 tools", times.nanos("few"), "ns");
    report.figure("a call among 10,000 tools", times.nanos("many"), "ns");
    report.atMost("call_10k_vs_10_tools", times.nanos("many") / times.nanos("few"), 1.1);

    Map<String, Double> figures = SmallHeap.run(CatalogBenchmark.class);
    double many = requireNonNull(figures.get("many"));
    double few = requireNonNull(figures.get("few"));
    report.figure("registering 1,000 HTTP tools one by one", few, "ms");
    report.figure("registering 10,000", many, "ms");
    report.figure("heap for each of them", requireNonNull(figures.get("heap")), "bytes");
    report.atMost("register_10k_vs_1k_tools", many / few, 15);
  }

  /** Prints the medians, after a round to warm up. */
  public static void main(String[] args) {
    List<Double> few = new ArrayList<>();
    List<Double> many = new ArrayList<>();
    for (int round = 0; round <= ROUNDS; round++) {
      many.add(time(MANY));
      few.add(time(MANY / 10));
    }
    SmallHeap.print("few", Measurement.median(few.subList(1, few.size())));
    SmallHeap.print("many", Measurement.median(many.subList(1, many.size())));
    long before = heapInUse();
    try (Toolrack rack = register(MANY)) {
      SmallHeap.print("heap", (heapInUse() - before) / (double) MANY);
      Measurement.check(rack.view().list().size() == MANY, "the number of tools");
    }
  }

  private static double time(int tools) {
    System.gc();
    long start = System.nanoTime();
    try (Toolrack rack = register(tools)) {
      double millis = (System.nanoTime() - start) / 1e6;
      Measurement.check(rack.view().list().size() == tools, "the number of tools");
      return millis;
    }
  }

  private static Toolrack register(int tools) {
    Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
    for (int i = 0; i < tools; i++) {
      rack.tools().register(Payloads.httpSearch("search" + i, "http://127.0.0.1").build());
    }
    return rack;
  }

  private static long heapInUse() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
