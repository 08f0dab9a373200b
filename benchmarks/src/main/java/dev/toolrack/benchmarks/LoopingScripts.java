package dev.toolrack.benchmarks;

import dev.toolrack.Caller;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.js.JavaScriptTarget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** One caller's quick script while another has 16 that loop, all under the default settings. */
final class LoopingScripts {
  private static final int LOOPS = 16;
  private static final int QUICK_CALLS = 40;
  private static final int PAUSE_MILLIS = 300;

  private LoopingScripts() {}

  static void measure(Report report) throws Exception {
    run(report, "in workers", JavaScriptTarget.builder());
    run(report, "in process", JavaScriptTarget.builder().inProcess());
  }

  private static void run(Report report, String where, JavaScriptTarget.Builder target)
      throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(LOOPS);
    List<Future<ToolResult>> loops = new ArrayList<>();
    List<Double> millis = new ArrayList<>();
    try (Toolrack rack = Toolrack.builder().target(target.build()).build()) {
      rack.tools().register(script("loop", "for (;;) {}"));
      rack.tools().register(script("quick", "return 6 * 7;"));
      ToolView greedy = rack.view().as(Caller.of("a"));
      for (int i = 0; i < LOOPS; i++) {
        loops.add(threads.submit(() -> greedy.call("loop", "{}")));
      }
      ToolView modest = rack.view().as(Caller.of("b"));
      for (int i = 0; i < QUICK_CALLS; i++) {
        Thread.sleep(PAUSE_MILLIS);
        long start = System.nanoTime();
        ToolResult result = modest.call("quick", "{}");
        millis.add((System.nanoTime() - start) / 1e6);
        Measurement.check(result.text().equals("42"), result);
      }
    } finally {
      threads.shutdown();
    }
    // Closing the rack has cancelled those that had not been stopped or refused by then.
    Set<Verdict> endings = Set.of(Verdict.TIMEOUT, Verdict.LIMIT_EXCEEDED, Verdict.CANCELLED);
    for (Future<ToolResult> loop : loops) {
      Measurement.check(endings.contains(loop.get().verdict()), loop.get());
    }
    report.figure(where + ", the first quick call", millis.get(0), "ms");
    List<Double> later = millis.subList(1, QUICK_CALLS);
    report.figure(where + ", later ones, median", Measurement.median(later), "ms");
    report.figure(where + ", later ones, longest", Collections.max(later), "ms");
  }

  private static Tool script(String name, String code) {
    return Tool.builder(name).target("javascript", Map.of("code", code)).build();
  }
}
