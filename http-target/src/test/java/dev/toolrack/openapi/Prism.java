package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.toolrack.http.WireServer;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.rewrite.Subschemas;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** An OpenAPI request validator that is not ours. {@code .ci/run} installs it. */
final class Prism {
  private static final Path FOLDER = Path.of("src", "test", "node");

  private Prism() {}

  /** Returns the complaints about each request. */
  static List<List<String>> judge(Path document, List<WireServer.Received> requests)
      throws IOException, InterruptedException {
    assumeTrue(
        Files.isDirectory(FOLDER.resolve("node_modules")) || "true".equals(System.getenv("CI")),
        "needs Node, and npm install in http-target/src/test/node");
    Process node =
        new ProcessBuilder("node", FOLDER.resolve("judge.cjs").toString(), document.toString())
            .redirectError(Path.of("target", "prism.log").toFile())
            .start();
    try {
      try (OutputStream in = node.getOutputStream()) {
        in.write(Json.write(requests.stream().map(Prism::describe).toList()).getBytes(UTF_8));
      }
      byte[] answer = node.getInputStream().readAllBytes();
      assertThat(node.waitFor()).as("see target/prism.log").isZero();
      return Nodes.values(Json.parse(answer)).map(Subschemas::texts).toList();
    } finally {
      node.destroyForcibly();
    }
  }

  private static Map<String, Object> describe(WireServer.Received request) {
    Map<String, String> headers = new HashMap<>();
    request
        .headerNames()
        .forEach(name -> headers.put(name.toLowerCase(Locale.ROOT), request.header(name).get(0)));
    return Map.of(
        "method",
        request.line().split(" ")[0],
        "target",
        request.target(),
        "headers",
        headers,
        "body",
        request.body());
  }
}
