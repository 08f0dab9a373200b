package dev.toolrack.benchmarks;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.function.FunctionToolCallback;

/**
 * A Java tool with six typed parameters, from JSON text to JSON text. Toolrack also finds the tool
 * by name, validates, redacts a secret and logs. The peers are handed their tool, and do none of
 * it.
 */
@State(Scope.Benchmark)
public class CallBenchmark {
  private static final String ANSWER =
      "{\"query\":\"wireless headphones\",\"category\":\"audio\",\"count\":10,\"affordable\":true}";

  /** The arguments. */
  public record Search(
      String query,
      String category,
      double minPrice,
      double maxPrice,
      boolean inStock,
      int limit) {}

  /** The result. */
  public record Found(String query, String category, int count, boolean affordable) {}

  /** The tool as an annotated method, for both frameworks. */
  public static final class Shop {
    @dev.langchain4j.agent.tool.Tool("Finds products")
    @org.springframework.ai.tool.annotation.Tool(description = "Finds products")
    public Found search(
        String query,
        String category,
        double minPrice,
        double maxPrice,
        boolean inStock,
        int limit) {
      return new Found(query, category, inStock ? limit : 0, minPrice < maxPrice);
    }
  }

  private final ToolView toolrack = rackOf(1).view();
  private final ToolCallback springFunction =
      FunctionToolCallback.builder("search", CallBenchmark::search)
          .description("Finds products")
          .inputType(Search.class)
          .build();
  private final ToolCallback springMethod = ToolCallbacks.from(new Shop())[0];
  private final ToolExecutionRequest request =
      ToolExecutionRequest.builder().id("1").name("search").arguments(Payloads.SEARCH).build();
  private final DefaultToolExecutor langChain4j = new DefaultToolExecutor(new Shop(), request);
  private final InvocationContext context =
      InvocationContext.builder().invocationParameters(new InvocationParameters()).build();

  static Found search(Search in) {
    return new Found(
        in.query(), in.category(), in.inStock() ? in.limit() : 0, in.minPrice() < in.maxPrice());
  }

  /**
   * Returns a rack with default settings, one secret, and tools named search0, search1 and so on.
   */
  static Toolrack rackOf(int tools) {
    Toolrack rack = Toolrack.builder().build();
    rack.secrets().put("shop_api_key", "sk-shop-4f9c2a71d8e03b65");
    for (int i = 0; i < tools; i++) {
      Tool tool =
          Tool.builder("search" + i)
              .inputSchema(InputSchema.fromJson(Payloads.SEARCH_SCHEMA))
              .build();
      rack.tools().register(tool, Search.class, CallBenchmark::search);
    }
    return rack;
  }

  static void check(String answer) {
    Measurement.check(ANSWER.equals(answer), answer);
  }

  @Benchmark
  public void toolrack() {
    check(toolrack.call("search0", Payloads.SEARCH).text());
  }

  @Benchmark
  public void springFunction() {
    check(springFunction.call(Payloads.SEARCH));
  }

  @Benchmark
  public void springMethod() {
    check(springMethod.call(Payloads.SEARCH));
  }

  @Benchmark
  public void langChain4j() {
    check(langChain4j.executeWithContext(request, context).resultText());
  }

  static void measure(Report report) throws Exception {
    Jmh times = Jmh.run(CallBenchmark.class, ".*", 1);
    double fastest = Double.MAX_VALUE;
    for (String side : List.of("toolrack", "springFunction", "springMethod", "langChain4j")) {
      report.figure(side, times.nanos(side), "ns");
      report.figure(side + ", allocated", times.bytes(side), "bytes");
      fastest = side.equals("toolrack") ? fastest : Math.min(fastest, times.nanos(side));
    }
    double shared = Jmh.run(CallBenchmark.class, "toolrack", 2).nanos("toolrack");
    report.figure(
        "toolrack, calls on two threads over those on one",
        2 * times.nanos("toolrack") / shared,
        "times");
    report.atMost("call_vs_frameworks", times.nanos("toolrack") / fastest, 1.2);
  }
}
