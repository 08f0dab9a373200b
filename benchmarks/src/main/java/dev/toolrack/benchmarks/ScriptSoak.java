package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Makes 100,000 JavaScript calls in a host with a small heap, with every hostile script among them,
 * and compares what the host holds after the first fifth and at the end.
 */
public final class ScriptSoak {
  private static final int ROUNDS = 5;
  private static final int WORKERS = 2;
  private static final List<String> HELD =
      List.of("threads", "file_handles", "processes", "heap_mib", "worker_mib");

  private ScriptSoak() {}

  static void measure(Report report) throws Exception {
    Map<String, Double> figures =
        SmallHeap.run(ScriptSoak.class, System.getProperty("soak.calls", "100000"));
    figures.forEach((what, value) -> report.figure(what, value, ""));
    for (String held : HELD) {
      double first = requireNonNull(figures.get(held + " after round 1"));
      double last = requireNonNull(figures.get(held + " after round " + ROUNDS));
      report.atMost("soak_" + held, last / first, held.equals("processes") ? 1 : 1.2);
    }
  }

  /** Takes the number of calls, and prints what is held after each round. */
  public static void main(String[] args) throws Exception {
    JavaScriptTarget target =
        JavaScriptTarget.builder().minWorkers(WORKERS).maxWorkers(WORKERS).build();
    try (Toolrack rack = Toolrack.builder().target(target).build()) {
      InputSchema schema =
          InputSchema.fromJson(
              "{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"integer\"}}}");
      Map<String, String> code = Map.of("code", "return args.n * 2;");
      rack.tools()
          .register(Tool.builder("good").inputSchema(schema).target("javascript", code).build());
      for (int i = 0; i < HostileScript.ALL.size(); i++) {
        rack.tools().register(HostileScript.ALL.get(i).tool("hostile_" + i, "javascript", 500));
      }
      for (int round = 1; round <= ROUNDS; round++) {
        runRound(rack.view(), Integer.parseInt(args[0]) / ROUNDS);
        List<Double> held = held();
        for (int i = 0; i < HELD.size(); i++) {
          SmallHeap.print(HELD.get(i) + " after round " + round, held.get(i));
        }
      }
    }
    Measurement.check(
        ProcessHandle.current().children().findAny().isEmpty(), "a worker outlived close()");
  }

  /** One call in a thousand is hostile, and they come early, so each round ends on warm workers. */
  private static void runRound(ToolView view, int calls) {
    int hostile = Math.max(1, calls / 1000);
    for (int n = 0; n < calls; n++) {
      if (n % 100 == 0 && n / 100 < hostile) {
        // From the end of the list, where the scripts that cost a worker are.
        int script = Math.floorMod(-1 - n / 100, HostileScript.ALL.size());
        ToolResult result = view.call("hostile_" + script, "{}");
        Measurement.check(result.isError(), result);
      } else {
        ToolResult result = view.call("good", "{\"n\":" + n + "}");
        Measurement.check(result.text().equals(Integer.toString(n * 2)), result);
      }
    }
  }

  private static List<Double> held() throws IOException, InterruptedException {
    // Long enough for a replacement to finish starting.
    Thread.sleep(2000);
    ManagementFactory.getMemoryMXBean().gc();
    List<ProcessHandle> workers = ProcessHandle.current().descendants().toList();
    double resident = 0;
    for (ProcessHandle worker : workers) {
      resident += residentMebibytes(worker);
    }
    UnixOperatingSystemMXBean system =
        (UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean();
    return List.of(
        (double) ManagementFactory.getThreadMXBean().getThreadCount(),
        (double) system.getOpenFileDescriptorCount(),
        (double) workers.size(),
        ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed() / 1048576.0,
        resident);
  }

  /** Needs Linux, since Java cannot see another process's memory. */
  private static double residentMebibytes(ProcessHandle process) throws IOException {
    try (Stream<String> lines =
        Files.lines(Path.of("/proc", Long.toString(process.pid()), "status"))) {
      String line = lines.filter(each -> each.startsWith("VmRSS:")).findFirst().orElseThrow();
      return Double.parseDouble(line.replaceAll("\\D", "")) / 1024;
    }
  }
}
