package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Received;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Public documents, imported, called with generated arguments, and judged by Prism. */
@Tag("slow")
class CorpusTest {
  @AutoClose final Api api = new Api();

  @ParameterizedTest
  @CsvSource({
    "discord.json, 242",
    "kubernetes-apps-v1.json, 77",
    "oai-callback-example.yaml, 1",
    "oai-link-example.yaml, 6",
    "oai-petstore-expanded.yaml, 4",
    "oai-tictactoe.yaml, 3",
    "oai-uspto.yaml, 3",
    "readme-circular-request-bodies.json, 4",
    "readme-file-uploads.json, 3",
    "readme-parameters-style.json, 25",
    "readme-polymorphism.json, 13",
    "readme-security.json, 15"
  })
  void everyToolSendsWhatItsDocumentDescribes(String name, int operations) throws Exception {
    judge(load("openapi", name), operations);
  }

  /** Prism reads the Swagger document itself, and never sees our conversion of it. */
  @ParameterizedTest
  @CsvSource({"docker-engine-swagger2.yaml, 108", "netlify-swagger2.yaml, 174"})
  void everyToolSendsWhatItsSwaggerDocumentDescribes(String name, int operations) throws Exception {
    judge(load("swagger2", name), operations);
  }

  private void judge(Path document, int operations) throws Exception {
    assertThat(api.imported.skipped()).isEmpty();
    assertThat(api.names()).hasSize(operations);

    List<String> tools = new ArrayList<>();
    List<Received> requests = new ArrayList<>();
    for (Tool tool : api.imported.connector().tools()) {
      tool.resultShape().ifPresent(shape -> assertThat(shape.length()).isLessThanOrEqualTo(1_500));
      Samples samples = new Samples(tool.inputSchema());
      for (int optionalLevels : new int[] {0, 1, 3}) {
        tools.add(tool.name());
        requests.add(send(tool, samples, optionalLevels));
      }
    }
    List<List<String>> verdicts = Prism.judge(document, requests);
    assertThat(verdicts).hasSameSizeAs(requests);

    Map<String, List<String>> complaints = new HashMap<>();
    for (int i = 0; i < tools.size(); i++) {
      complaints.computeIfAbsent(tools.get(i), tool -> new ArrayList<>()).addAll(verdicts.get(i));
    }
    Map<String, String> explained = Disagreement.byTool();
    SoftAssertions softly = new SoftAssertions();
    complaints.forEach(
        (tool, texts) -> {
          if (explained.containsKey(tool)) {
            softly
                .assertThat(texts)
                .as(tool)
                .isNotEmpty()
                .allMatch(t -> t.matches(explained.get(tool)));
          } else {
            softly.assertThat(texts).as(tool).isEmpty();
          }
        });
    softly.assertAll();
  }

  @Test
  void prismObjectsToWrongRequests() throws Exception {
    Path document = load("openapi", "oai-petstore-expanded.yaml");
    List<String> json = List.of("Content-Type: application/json");
    List<Received> wrong =
        List.of(
            new Received("GET /pets?limit=many HTTP/1.1", List.of(), new byte[0]),
            new Received("GET /pets/one HTTP/1.1", List.of(), new byte[0]),
            new Received("GET /cats HTTP/1.1", List.of(), new byte[0]),
            new Received("POST /pets HTTP/1.1", json, new byte[] {'{', '}'}));

    assertThat(Prism.judge(document, wrong))
        .map(List::toString)
        .satisfiesExactly(
            query -> assertThat(query).contains("limit must be integer"),
            path -> assertThat(path).contains("id must be integer"),
            route -> assertThat(route).contains("no path matched"),
            body -> assertThat(body).contains("required property 'name'"));
  }

  @Test
  void prismObjectsToWrongRequestsForASwaggerDocument() throws Exception {
    Path document = load("swagger2", "docker-engine-swagger2.yaml");
    List<String> json = List.of("Content-Type: application/json");
    List<Received> wrong =
        List.of(
            new Received("GET /containers/json?limit=many HTTP/1.1", List.of(), new byte[0]),
            new Received("POST /networks/create HTTP/1.1", json, new byte[] {'{', '}'}));

    assertThat(Prism.judge(document, wrong))
        .map(List::toString)
        .satisfiesExactly(
            query -> assertThat(query).contains("limit must be integer"),
            body -> assertThat(body).contains("required property 'Name'"));
  }

  private Path load(String kind, String name) {
    Path folder = Path.of(System.getProperty("toolrack.corpus", "no-corpus"), kind);
    assumeTrue(
        Files.isDirectory(folder) || "true".equals(System.getenv("CI")),
        "set -Dtoolrack.corpus to import the public documents");
    Path document = folder.resolve(name);
    api.register(api.importer().read(document));
    api.imported.secrets().keySet().forEach(key -> api.rack.secrets().put(key, "ann:password"));
    return document;
  }

  /** Tries strings that need encoding first, and plain ones where a style cannot carry those. */
  private Received send(Tool tool, Samples samples, int optionalLevels) {
    ToolResult result = api.rack.view().call(tool.name(), samples.next(optionalLevels, false));
    if (result.text().matches(".*(printable ASCII|separates its items).*")) {
      result = api.rack.view().call(tool.name(), samples.next(optionalLevels, true));
    }
    return api.sent(result);
  }
}
