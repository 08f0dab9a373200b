package dev.toolrack.benchmarks;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.SandboxPolicy;
import org.graalvm.polyglot.Source;

/**
 * A whole call through a worker, against what a host would write by hand: a fresh context on a
 * shared engine, with the source cached and JSON text in and out.
 *
 * <p>Calls are spaced out, as a model's are, and the two sides take turns. JMH cannot leave a pause
 * out of a time this short.
 */
final class ScriptBenchmark {
  private static final String CODE =
      "return { cents: 499 + Math.ceil(args.kilograms) * 120, zone: args.zone.toUpperCase() };";
  private static final String SCHEMA =
      """
      {"type": "object", "required": ["kilograms", "zone"],
       "properties": {"kilograms": {"type": "number"}, "zone": {"type": "string"}}}
      """;
  private static final String ARGUMENTS = "{\"kilograms\":2.5,\"zone\":\"home\"}";
  private static final String ANSWER = "{\"cents\":859,\"zone\":\"HOME\"}";
  private static final int PAUSE_MS = 10;

  private ScriptBenchmark() {}

  static void measure(Report report) throws InterruptedException {
    int calls = Integer.getInteger("script.calls", 2000);
    Source source =
        Source.create("js", "text => JSON.stringify((args => {" + CODE + "})(JSON.parse(text)))");
    try (Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build();
        Engine engine = newEngine()) {
      Tool.Builder tool = Tool.builder("postage").inputSchema(InputSchema.fromJson(SCHEMA));
      rack.tools().register(tool.target("javascript", Map.of("code", CODE)).build());
      ToolView view = rack.view();
      Supplier<String> worker = () -> view.call("postage", ARGUMENTS).text();
      Supplier<String> fresh = () -> inFreshContext(engine, source);
      for (int i = 0; i < calls * 10; i++) {
        micros(worker);
        micros(fresh);
      }
      List<Double> ours = new ArrayList<>();
      List<Double> theirs = new ArrayList<>();
      for (int i = 0; i < calls; i++) {
        Thread.sleep(PAUSE_MS);
        ours.add(micros(worker));
        Thread.sleep(PAUSE_MS);
        theirs.add(micros(fresh));
      }
      report.figure("a call through a worker, median", Measurement.median(ours), "us");
      report.figure("a fresh context in process, median", Measurement.median(theirs), "us");
      report.atMost(
          "js_vs_fresh_context", Measurement.median(ours) / Measurement.median(theirs), 1.25);
    }
  }

  private static Engine newEngine() {
    return Engine.newBuilder("js")
        .sandbox(SandboxPolicy.CONSTRAINED)
        .out(OutputStream.nullOutputStream())
        .err(OutputStream.nullOutputStream())
        .option("engine.WarnInterpreterOnly", "false")
        .build();
  }

  private static String inFreshContext(Engine engine, Source source) {
    try (Context context =
        Context.newBuilder("js").engine(engine).sandbox(SandboxPolicy.CONSTRAINED).build()) {
      return context.eval(source).execute(ARGUMENTS).asString();
    }
  }

  private static double micros(Supplier<String> call) {
    long start = System.nanoTime();
    String answer = call.get();
    long nanos = System.nanoTime() - start;
    Measurement.check(answer.equals(ANSWER), answer);
    return nanos / 1e3;
  }
}
