package dev.toolrack.benchmarks;

import dev.toolrack.Mode;
import dev.toolrack.examples.OldestIssue;
import java.util.List;

/** How much the example's agent reads to do its job, with all of GitHub's API imported. */
final class AgentReading {
  private AgentReading() {}

  static void measure(Report report) throws Exception {
    for (Mode mode : List.of(Mode.SEARCH, Mode.CODE)) {
      OldestIssue.Cost cost = OldestIssue.run(ImportBenchmark.document(), mode);
      report.figure("tools", cost.tools(), "");
      report.atMost("list_kb_" + mode.jsonName(), cost.listBytes() / 1000.0, 6);
      report.atMost(
          "read_kb_" + mode.jsonName(), cost.bytes() / 1000.0, mode == Mode.CODE ? 20 : 30);
    }
  }
}
