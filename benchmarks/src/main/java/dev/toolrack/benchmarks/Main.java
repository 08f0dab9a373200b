package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the measurements that are named, or all of them. */
public final class Main {
  private Main() {}

  /** Prints a table, and writes the ratios to {@code benchmarks/target/ratios.json}. */
  public static void main(String[] names) throws Exception {
    Map<String, Measurement> all = new LinkedHashMap<>();
    all.put("call", CallBenchmark::measure);
    all.put("method", MethodBenchmark::measure);
    all.put("catalog", CatalogBenchmark::measure);
    all.put("http", HttpBenchmark::measure);
    all.put("validate", ValidationBenchmark::measure);
    all.put("hostile", HostileArguments::measure);
    all.put("import", ImportBenchmark::measure);
    all.put("agent", AgentReading::measure);
    all.put("recall", SearchRecall::measure);
    all.put("search", SearchAtScale::measure);
    all.put("documents", HostileDocuments::measure);
    all.put("script", ScriptBenchmark::measure);
    all.put("runaway", RunawayScripts::measure);
    all.put("soak", ScriptSoak::measure);
    all.put("mcp", McpBenchmark::measure);
    all.put("proxy", ProxyBenchmark::measure);
    all.put("log", LogBenchmark::measure);
    all.put("tenants", ManyTenants::measure);
    all.put("overload", ServerOverload::measure);
    all.put("answers", LargeAnswers::measure);
    all.put("loops", LoopingScripts::measure);
    all.put("flood", LogUnderLoad::measure);
    all.put("cli", CliBenchmark::measure);

    List<String> chosen = List.copyOf(names.length == 0 ? all.keySet() : List.of(names));
    if (!all.keySet().containsAll(chosen)) {
      System.err.println("Choose among: " + String.join(" ", all.keySet()));
      System.exit(2);
    }
    Report report = new Report();
    for (String name : chosen) {
      System.out.println(name);
      requireNonNull(all.get(name)).run(report);
    }
    report.finish(Path.of("benchmarks", "target", "ratios.json"));
  }
}
