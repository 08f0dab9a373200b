package dev.toolrack.examples.tutorial;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.examples.tutorial.Agent.Model;
import dev.toolrack.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TutorialManualTest {
  private static final Path DOCUMENT = Path.of("apis/shop.yaml");
  private static final Path SOURCES = Path.of("src/main/java/dev/toolrack/examples/tutorial");

  @ParameterizedTest
  @ValueSource(strings = {"Agent", "ChatModel", "ScriptedModel", "Shop"})
  void thePageHasEachClassWholeWithItsImports(String name) throws IOException {
    String source = read(SOURCES.resolve(name + ".java"));

    assertThat(page()).contains("```java\n" + source.substring(source.indexOf("import ")) + "```");
  }

  @Test
  void thePageHasTheDocumentAndThisBuildsVersion() throws IOException {
    String version = read(Path.of("pom.xml")).split("</?version>", 3)[1];

    assertThat(page())
        .contains("```yaml\n" + read(DOCUMENT) + "```")
        .contains("<toolrack.version>" + version + "<")
        .contains("toolrack-http-target:" + version, "toolrack-providers:" + version);
  }

  @Test
  void theProgramPrintsWhatThePageShows() throws Exception {
    assertThat(page()).contains("```text\n" + outputWith(new ScriptedModel()) + "```");
  }

  @Test
  void aModelBehindTheChatApiGetsTheToolsAndNeitherTheTokenNorTheUrl() throws Exception {
    List<JsonNode> requests = new CopyOnWriteArrayList<>();
    ScriptedModel script = new ScriptedModel();
    HttpServer api = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    api.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(Json.parse(exchange.getRequestBody().readAllBytes()));
            String message = script.reply(List.of(), List.of());
            byte[] body = ("{\"choices\":[{\"message\":" + message + "}]}").getBytes(UTF_8);
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    api.start();
    try {
      String[] args = {"http://127.0.0.1:" + api.getAddress().getPort() + "/chat", "small"};

      Model model = new ChatModel(args[0], args[1]);

      assertThat(page()).contains(outputWith(model));
    } finally {
      api.stop(0);
    }
    assertThat(requests).hasSize(4);
    JsonNode last = requests.get(3);
    assertThat(last.path("model").asText()).isEqualTo("small");
    assertThat(last.path("tools")).hasSize(2);
    assertThat(last.path("messages")).hasSize(7);
    assertThat(last.toString()).doesNotContain(Shop.TOKEN, "127.0.0.1");
  }

  /** Returns what the program prints, with ID in place of the approval's random id. */
  private static String outputWith(Model model) throws Exception {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Agent.run(DOCUMENT, model, new PrintStream(output, true, UTF_8));
    return output
        .toString(UTF_8)
        .replace("\r\n", "\n")
        .replaceAll("Once approval \\S+", "Once approval ID");
  }

  private static String page() throws IOException {
    return read(Path.of("../docs/tutorial.md"));
  }

  private static String read(Path file) throws IOException {
    return Files.readString(file).replace("\r\n", "\n");
  }
}
