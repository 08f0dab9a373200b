package dev.toolrack.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.stream.IntStream;

/** How long a cold JVM with a small heap takes over arguments that are costly to check. */
public final class HostileArguments {
  private HostileArguments() {}

  static void measure(Report report) throws Exception {
    SmallHeap.run(HostileArguments.class).forEach((what, ms) -> report.figure(what, ms, "ms"));
  }

  /** Prints each time. */
  public static void main(String[] args) {
    String stuck = "'" + "a".repeat(60) + "!'";
    String branch = "{'type':'array','items':{'$ref':'#/properties/v'}}";
    String recursive = "'anyOf':[" + branch + "," + branch + "]}";
    String nested = "[".repeat(50) + "1" + "]".repeat(50);
    String item = "{'type':'object','properties':{'id':{'type':'integer','default':1}}}";
    String items =
        IntStream.range(0, 50_000)
            .mapToObj(i -> "{'id':" + i + "}")
            .collect(joining(",", "[", "]"));
    String words = "'" + "word ".repeat(600_000) + "'";

    time("20 MB of arguments", false, "true", "'" + "x".repeat(20_000_000) + "'");
    time("a million levels", false, "true", "[".repeat(1_000_000));
    time("1e9999999", false, "{'type':'integer'}", "1e9999999");
    time("500,000 times 1e999", false, "{'items':{'multipleOf':7}}", many("1e999", 500_000));
    time("a backtracking pattern", false, "{'pattern':'^(.*a){20}$'}", stuck);
    time("the same with a backreference", false, "{'pattern':'^(a)(?:.*a){20}\\\\1$'}", stuck);
    time(
        "the same on 3 MB", false, "{'pattern':'^(.*a){20}$'}", "'" + "a".repeat(3_000_000) + "!'");
    time("recursive anyOf", false, "{" + recursive, nested);
    time("recursive anyOf inside Vert.x", false, "{'not':false," + recursive, nested);
    time("a million wrong items", false, "{'items':{'type':'string'}}", many("{}", 1_000_000));
    time("a million defaults", false, "{'items':" + item + "}", many("{}", 1_300_000));
    time("3 MB with a pattern", true, "{'pattern':'^[a-z ]+$'}", words);
    time("3 MB with a repeated group", true, "{'pattern':'^(?:[a-z]+ )*$'}", words);
    time("50,000 unique items", true, "{'uniqueItems':true,'items':" + item + "}", items);
    time("50,000 items inside Vert.x", true, "{'contains':true,'items':" + item + "}", items);
  }

  private static String many(String item, int count) {
    return "[" + (item + ",").repeat(count - 1) + item + "]";
  }

  private static void time(String what, boolean valid, String schema, String value) {
    InputSchema input =
        InputSchema.fromJson(
            ("{'type':'object','properties':{'v':" + schema + "}}").replace('\'', '"'));
    String arguments = ("{'v':" + value + "}").replace('\'', '"');
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools().register(Tool.builder("t").inputSchema(input).build(), c -> ToolResult.of(null));
      long start = System.nanoTime();
      ToolResult result = rack.view().call("t", arguments);
      double millis = (System.nanoTime() - start) / 1e6;
      Measurement.check(result.isError() != valid && result.verdict() != Verdict.FAILED, what);
      SmallHeap.print(what + ": " + result.verdict(), millis);
    }
  }
}
