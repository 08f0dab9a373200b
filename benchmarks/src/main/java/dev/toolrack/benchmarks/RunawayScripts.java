package dev.toolrack.benchmarks;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.python.PythonTarget;
import dev.toolrack.script.ScriptTarget;
import java.time.Duration;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;

/** Runs each hostile script in a host with a small heap, beside a tool that must keep answering. */
public final class RunawayScripts {
  static final String ANSWERS = "answers of the well-behaved tool";
  static final String LONGEST_WAIT = "its longest wait";

  private static final int LIMIT_MS = Integer.getInteger("runaway.limitMs", 5000);

  private final ToolView view;
  private final Semaphore answered = new Semaphore(0);
  private volatile boolean finished;

  private RunawayScripts(ToolView view) {
    this.view = view;
  }

  static void measure(Report report) throws Exception {
    double longest = 0;
    for (String language : List.of("javascript", "python")) {
      String limit = Integer.toString(LIMIT_MS);
      for (Map.Entry<String, Double> figure :
          SmallHeap.run(RunawayScripts.class, language, limit, limit).entrySet()) {
        String what = figure.getKey();
        report.figure(language + ", " + what, figure.getValue(), what.equals(ANSWERS) ? "" : "ms");
        if (!what.equals(ANSWERS) && !what.equals(LONGEST_WAIT)) {
          longest = Math.max(longest, figure.getValue());
        }
      }
    }
    report.atMost("runaway_seconds_over_limit", (longest - LIMIT_MS) / 1000, 1);
  }

  /**
   * Prints each script's verdict, and the time from its first statement to that verdict.
   *
   * @param args the language, then the time limits in milliseconds of endless scripts and the rest
   */
  public static void main(String[] args) throws Exception {
    String language = args[0];
    boolean python = language.equals("python");
    ScriptTarget.Builder<?> target = python ? PythonTarget.builder() : JavaScriptTarget.builder();
    Duration patience = Duration.ofMinutes(1);
    target.minWorkers(2).maxWorkers(2).timeout(patience).maxWait(patience.multipliedBy(2));
    try (Toolrack rack = Toolrack.builder().target(target.build()).build()) {
      String good = python ? "def main(): return 6 * 7" : "return 6 * 7;";
      rack.tools().register(Tool.builder("good").target(language, Map.of("code", good)).build());
      List<HostileScript> scripts = HostileScript.ALL;
      for (int i = 0; i < scripts.size(); i++) {
        long limit = Long.parseLong(args[scripts.get(i).endless() ? 1 : 2]);
        rack.tools().register(scripts.get(i).tool("hostile_" + i, language, limit));
      }
      new RunawayScripts(rack.view()).run(scripts);
    }
  }

  private void run(List<HostileScript> scripts) throws Exception {
    FutureTask<DoubleSummaryStatistics> good = new FutureTask<>(this::keepCalling);
    new Thread(good).start();
    try {
      for (int i = 0; i < scripts.size(); i++) {
        answered.drainPermits();
        if (finished) {
          break;
        }
        ToolResult result = view.call("hostile_" + i, "{}");
        long now = System.currentTimeMillis();
        Measurement.check(result.isError() && !result.diagnostics().isEmpty(), result);
        long began = Long.parseLong(result.diagnostics().lines().findFirst().orElseThrow());
        SmallHeap.print(scripts.get(i).name() + ": " + result.verdict(), (double) (now - began));
        // At least one answer goes with each script.
        answered.acquire();
      }
    } finally {
      finished = true;
    }
    SmallHeap.print(ANSWERS, (double) good.get().getCount());
    SmallHeap.print(LONGEST_WAIT, good.get().getMax());
  }

  private DoubleSummaryStatistics keepCalling() throws InterruptedException {
    DoubleSummaryStatistics millis = new DoubleSummaryStatistics();
    try {
      while (!finished) {
        long start = System.nanoTime();
        ToolResult result = view.call("good", "{}");
        millis.accept((System.nanoTime() - start) / 1e6);
        Measurement.check(result.text().equals("42"), result);
        answered.release();
        Thread.sleep(250);
      }
      return millis;
    } finally {
      // After a wrong answer, nobody may be left waiting for the next.
      finished = true;
      answered.release();
    }
  }
}
