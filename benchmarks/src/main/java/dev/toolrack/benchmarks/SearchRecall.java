package dev.toolrack.benchmarks;

import com.fasterxml.jackson.databind.JsonNode;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.toolrack.Embeddings;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How often the right tool is among the search's first five, on public sets of tools and queries.
 */
final class SearchRecall {
  private static final String MINI_LM =
      "dev.langchain4j.model.embedding.onnx.allminilml6v2q.AllMiniLmL6V2QuantizedEmbeddingModel";

  private SearchRecall() {}

  static void measure(Report report) throws Exception {
    double toolE = recall("toole", null);
    double seal = recall("seal", null);
    double gitHub = gitHub(null);
    report.atLeast("recall_toole", toolE, 0.62);
    report.atLeast("recall_seal", seal, 0.91);
    report.atLeast("recall_github", gitHub, 0.80);
    Embeddings model = miniLm();
    report.atLeast("recall_toole_minilm", recall("toole", model), 0.75);
    report.atLeast("recall_seal_minilm", recall("seal", model), seal);
    report.atLeast("recall_github_minilm", gitHub(model), gitHub);
  }

  /** The model is only on the class path of a run, since it is a large download. */
  static Embeddings miniLm() throws ReflectiveOperationException {
    // Otherwise its tokenizer contacts a cloud's metadata address and a telemetry host.
    if (!"true".equals(System.getenv("DJL_OFFLINE"))
        || !"true".equals(System.getenv("OPT_OUT_TRACKING"))) {
      throw new IllegalStateException("start this with benchmarks/run, which keeps DJL offline");
    }
    EmbeddingModel model =
        Class.forName(MINI_LM).asSubclass(EmbeddingModel.class).getConstructor().newInstance();
    return texts -> texts.stream().map(text -> model.embed(text).content().vector()).toList();
  }

  static List<JsonNode> lines(String file) throws IOException {
    String corpus =
        Objects.requireNonNullElse(System.getenv("TOOLRACK_CORPUS"), "../shared/corpus");
    return Files.readAllLines(Path.of(corpus, "tool-search", file)).stream()
        .map(Json::parse)
        .toList();
  }

  /** The share of each query's tools that are found, averaged over the queries. */
  static double recall(String set, @Nullable Embeddings model) throws IOException {
    try (Toolrack rack = rack(model)) {
      lines(set + "-tools.jsonl")
          .forEach(tool -> rack.tools().register(Tool.fromJson(tool), call -> ToolResult.of(null)));
      return lines(set + "-queries.jsonl").stream()
          .mapToDouble(
              query ->
                  found(
                      rack,
                      query,
                      query.path("tools").valueStream().map(JsonNode::asText).distinct().toList()))
          .average()
          .orElseThrow();
    }
  }

  /** Any one of a request's operations will do. */
  static double gitHub(@Nullable Embeddings model) throws Exception {
    Path document = ImportBenchmark.document();
    try (Toolrack rack = rack(model)) {
      rack.connectors().register(OpenApiImporter.named("GitHub").read(document).connector());
      List<Double> scores = new ArrayList<>();
      for (JsonNode query : lines("github-queries.jsonl")) {
        List<String> names =
            query
                .path("operationIds")
                .valueStream()
                .map(id -> "github_" + id.asText().replaceAll("[/-]", "_"))
                .toList();
        Measurement.check(
            names.stream().allMatch(name -> rack.tools().get(name).isPresent()), names);
        scores.add(Math.ceil(found(rack, query, names)));
      }
      return scores.stream().mapToDouble(score -> score).average().orElseThrow();
    }
  }

  private static double found(Toolrack rack, JsonNode query, List<String> right) {
    List<ToolDescriptor> best = rack.view().search(query.path("query").asText(), 5);
    return (double) best.stream().filter(tool -> right.contains(tool.name())).count()
        / right.size();
  }

  private static Toolrack rack(@Nullable Embeddings model) {
    Toolrack.Builder rack = Toolrack.builder().target(HttpTarget.create());
    return (model == null ? rack : rack.embeddings(model)).build();
  }
}
