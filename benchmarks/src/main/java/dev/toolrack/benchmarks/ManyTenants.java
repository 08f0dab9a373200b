package dev.toolrack.benchmarks;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Configuration;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Target;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/**
 * A rack of 10,000 tenants with ten tools each on SQLite, beside one of ten tenants, in 512 MB of
 * heap.
 */
public final class ManyTenants {
  private static final int MANY = 10_000;
  private static final int FEW = 10;
  private static final int TOOLS = 10;
  private static final MasterKey KEY = MasterKey.generate();

  private ManyTenants() {}

  static void measure(Report report) throws Exception {
    Map<String, Double> figures = SmallHeap.run(512, ManyTenants.class);
    figures.forEach((what, value) -> report.figure(what, value, ""));
    for (String what : List.of("open", "call", "change")) {
      report.atMost(
          "tenants_10k_vs_10_" + what,
          requireNonNull(figures.get(what + " with 10,000, us"))
              / requireNonNull(figures.get(what + " with 10, us")),
          1.5);
    }
    report.atMost(
        "tenants_10k_vs_1_threads",
        requireNonNull(figures.get("threads with 10,000"))
            / requireNonNull(figures.get("threads with 1")),
        1);
  }

  /** Runs in a JVM of its own. */
  public static void main(String[] args) throws IOException {
    Path folder = Files.createTempDirectory(Path.of("benchmarks", "target"), "tenants");
    SmallHeap.print("threads with 1", fill(folder.resolve("one.db"), 1));
    Path few = folder.resolve("few.db");
    Path many = folder.resolve("many.db");
    fill(few, FEW);
    SmallHeap.print("threads with 10,000", fill(many, MANY));
    compare(
        "open",
        100,
        few,
        many,
        file -> {
          long start = System.nanoTime();
          try (Toolrack rack = open(file)) {
            double micros = (System.nanoTime() - start) / 1e3;
            call(rack, 0, 0);
            return micros;
          }
        });
    try (Toolrack small = open(few);
        Toolrack large = open(many)) {
      SmallHeap.print("a tenant's first call, us", micros(MANY, i -> call(large, i, 0)));
      compare(
          "call",
          200,
          small,
          large,
          rack -> {
            double micros = micros(1000, i -> call(rack, i % FEW, i / FEW % TOOLS));
            // This writes the queued records, which would otherwise be written in the other rack's
            // turn.
            Measurement.check(rack.executions().limit(1).list().size() == 1, "an empty log");
            return micros;
          });
      AtomicInteger version = new AtomicInteger();
      compare(
          "change",
          400,
          small,
          large,
          rack ->
              micros(
                  1,
                  i ->
                      rack.tenant("t3")
                          .tools()
                          .replace(
                              tool(3, 0).version("1.0." + version.incrementAndGet()).build())));
      System.gc();
      SmallHeap.print(
          "heap in use, MiB",
          (Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory()) / 1_048_576.0);
    }
  }

  /** Takes turns between the two, and gives the medians of the later half. */
  private static <T> void compare(
      String what, int rounds, T few, T many, ToDoubleFunction<T> micros) {
    List<Double> ofFew = new ArrayList<>();
    List<Double> ofMany = new ArrayList<>();
    for (int i = 0; i < rounds; i++) {
      ofFew.add(micros.applyAsDouble(few));
      ofMany.add(micros.applyAsDouble(many));
    }
    SmallHeap.print(what + " with 10, us", Measurement.median(ofFew.subList(rounds / 2, rounds)));
    SmallHeap.print(
        what + " with 10,000, us", Measurement.median(ofMany.subList(rounds / 2, rounds)));
  }

  private static double micros(int times, IntConsumer work) {
    long start = System.nanoTime();
    IntStream.range(0, times).forEach(work);
    return (System.nanoTime() - start) / 1e3 / times;
  }

  /** Returns how many threads there are once every tenant has defined its tools and made a call. */
  private static int fill(Path file, int tenants) {
    try (Toolrack rack = open(file)) {
      for (int tenant = 0; tenant < tenants; tenant++) {
        int own = tenant;
        rack.tenant("t" + tenant)
            .tools()
            .registerAll(IntStream.range(0, TOOLS).mapToObj(n -> tool(own, n).build()).toList());
        call(rack, tenant, 0);
      }
      return Thread.activeCount();
    }
  }

  private static Tool.Builder tool(int tenant, int number) {
    return Tool.builder("tool_" + number)
        .description("Looks up an order of the customer by its id.")
        .inputSchema(
            InputSchema.builder()
                .required("id", Parameter.string().description("The order's id, such as A-17"))
                .optional("limit", Parameter.integer().minimum(1))
                .build())
        .target("reply", Map.of("text", tenant + "/" + number));
  }

  private static void call(Toolrack rack, int tenant, int number) {
    String text =
        rack.tenant("t" + tenant).view().call("tool_" + number, "{\"id\":\"A-17\"}").text();
    Measurement.check(text.equals(tenant + "/" + number), text);
  }

  private static Toolrack open(Path file) {
    Target reply =
        new Target() {
          @Override
          public String type() {
            return "reply";
          }

          @Override
          public ToolHandler bind(Tool tool) {
            String text = Configuration.of(tool).string("text");
            return call -> ToolResult.text(text);
          }
        };
    return Toolrack.builder()
        .target(reply)
        .tenantLimits(TenantLimits.defaults().withTypes("reply"))
        .store(JdbcStore.open(file, KEY))
        .build();
  }
}
