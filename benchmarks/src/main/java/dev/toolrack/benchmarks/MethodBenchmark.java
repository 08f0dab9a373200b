package dev.toolrack.benchmarks;

import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.invocation.InvocationContext;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.service.tool.DefaultToolExecutor;
import dev.toolrack.ToolMethod;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.util.List;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.springframework.ai.support.ToolCallbacks;
import org.springframework.ai.tool.ToolCallback;

/**
 * One method with nested arguments, from JSON text to JSON text, through each library's annotation.
 */
@State(Scope.Benchmark)
public class MethodBenchmark {
  private static final String ARGUMENTS =
      """
      {"customer":{"name":"Ann Lee","address":{"street":"1 High Street","city":"Lyon","zip":"69001"}},\
      "lines":[{"sku":"A-1","count":2,"price":9.5},{"sku":"B-2","count":1,"price":20.0},{"sku":"C-3","count":4,"price":0.25}],\
      "express":true}""";

  /** Where an order goes. */
  public record Address(String street, String city, String zip) {}

  /** Who orders. */
  public record Customer(String name, Address address) {}

  /** What is ordered. */
  public record Line(String sku, int count, double price) {}

  /** The result. */
  public record Receipt(String city, double total, boolean express) {}

  /** The tool. */
  public static final class Orders {
    @ToolMethod(description = "Places an order")
    @dev.langchain4j.agent.tool.Tool("Places an order")
    @org.springframework.ai.tool.annotation.Tool(description = "Places an order")
    public Receipt order(Customer customer, List<Line> lines, boolean express) {
      return new Receipt(
          customer.address().city(),
          lines.stream().mapToDouble(line -> line.count() * line.price()).sum(),
          express);
    }
  }

  private final ToolView toolrack = viewOf(new Orders());
  private final ToolCallback spring = ToolCallbacks.from(new Orders())[0];
  private final ToolExecutionRequest request =
      ToolExecutionRequest.builder().id("1").name("order").arguments(ARGUMENTS).build();
  private final DefaultToolExecutor langChain4j = new DefaultToolExecutor(new Orders(), request);
  private final InvocationContext context =
      InvocationContext.builder().invocationParameters(new InvocationParameters()).build();

  private static ToolView viewOf(Orders orders) {
    Toolrack rack = CallBenchmark.rackOf(0);
    rack.tools().registerMethods(orders);
    return rack.view();
  }

  private static void check(String answer) {
    Measurement.check("{\"city\":\"Lyon\",\"total\":40.0,\"express\":true}".equals(answer), answer);
  }

  @Benchmark
  public void toolrack() {
    check(toolrack.call("order", ARGUMENTS).text());
  }

  @Benchmark
  public void spring() {
    check(spring.call(ARGUMENTS));
  }

  @Benchmark
  public void langChain4j() {
    check(langChain4j.executeWithContext(request, context).resultText());
  }

  static void measure(Report report) throws Exception {
    Jmh times = Jmh.run(MethodBenchmark.class, ".*", 1);
    List.of("toolrack", "spring", "langChain4j")
        .forEach(side -> report.figure(side, times.nanos(side), "ns"));
    report.atMost(
        "method_vs_frameworks",
        times.nanos("toolrack") / Math.min(times.nanos("spring"), times.nanos("langChain4j")),
        1.0);
  }
}
