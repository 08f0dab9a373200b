package dev.toolrack.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The time of a search among 100,000 tools, which are Seal's 4,076 under further names. */
public final class SearchAtScale {
  private static final int TOOLS = 100_000;
  private static final int QUERIES = 21;

  private SearchAtScale() {}

  static void measure(Report report) throws Exception {
    SmallHeap.run(2048, SearchAtScale.class)
        .forEach((what, millis) -> report.figure(what, millis, "ms"));
  }

  /** Uses only what every release has, so that it can run against an earlier one. */
  public static void main(String[] args) throws IOException {
    List<JsonNode> seal = SearchRecall.lines("seal-tools.jsonl");
    List<JsonNode> queries = SearchRecall.lines("seal-queries.jsonl");
    try (Toolrack rack = Toolrack.builder().build()) {
      for (int i = 0; i < TOOLS; i++) {
        ObjectNode tool = seal.get(i % seal.size()).deepCopy();
        String name = tool.path("name").asText();
        tool.put("name", name.substring(0, Math.min(name.length(), 56)) + "_" + i);
        rack.tools().register(Tool.fromJson(tool), call -> ToolResult.of(null));
      }
      List<Double> millis = new ArrayList<>();
      for (JsonNode query : queries.subList(0, QUERIES + 1)) {
        millis.add(time(rack, query));
      }
      SmallHeap.print("the first search", millis.remove(0));
      SmallHeap.print("later ones, median", Measurement.median(millis));
      rack.tools().register(Tool.builder("one_more").build(), call -> ToolResult.of(null));
      SmallHeap.print("the first after a change", time(rack, queries.get(0)));
    }
  }

  private static double time(Toolrack rack, JsonNode query) {
    long start = System.nanoTime();
    List<Tool> found = rack.tools().search(query.path("query").asText());
    double millis = (System.nanoTime() - start) / 1e6;
    Measurement.check(!found.isEmpty(), query);
    return millis;
  }
}
