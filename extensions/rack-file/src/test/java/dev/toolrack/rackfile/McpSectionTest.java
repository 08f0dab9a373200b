package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcptarget.McpTarget;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class McpSectionTest extends Checkout {
  private final McpTarget mcp = McpTarget.create(HttpTarget.create());
  private final AtomicInteger requests = new AtomicInteger();
  private volatile String words = "first";
  private volatile boolean isDown;
  private HttpServer server;
  private String text;

  @BeforeEach
  void start() throws IOException {
    rack = open(mcp);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
    text =
        "id: a\nmcpServers:\n  - name: Docs\n    url: http://127.0.0.1:"
            + server.getAddress().getPort()
            + "/mcp\n";
  }

  @AfterEach
  void stop() {
    rack.close();
    server.stop(0);
  }

  private void serve(HttpExchange exchange) throws IOException {
    requests.incrementAndGet();
    try (exchange) {
      String message = new String(exchange.getRequestBody().readAllBytes(), UTF_8);
      Optional<String> answer =
          isDown || message.isEmpty() ? Optional.empty() : TinyServer.answer(message, words);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(
          isDown ? 500 : answer.isEmpty() ? 202 : 200, answer.isEmpty() ? -1 : 0);
      if (answer.isPresent()) {
        exchange.getResponseBody().write(answer.get().getBytes(UTF_8));
      }
    }
  }

  @Override
  RackFile file(String content) {
    return super.file(content).targets(mcp);
  }

  private String description() {
    return rack.tools().get("say").orElseThrow().description();
  }

  @Test
  void aStoredServerIsNotAskedAgainSoItCanNeitherChangeNorBlock() {
    assertThat(apply(text + "toolsets: {all: {connectors: [docs]}}"))
        .containsExactly("add connector docs", "add tool say", "add toolset all");
    assertThat(rack.view("all").call("say", "{}").text()).isEqualTo("first");
    rack.tools().disable("say");
    words = "second";
    isDown = true;
    int asked = requests.get();
    long before = revision();

    assertThat(apply(text)).isEmpty();
    assertThat(revision()).isEqualTo(before);
    assertThat(apply(text + "    timeoutMs: 5000")).first().isEqualTo("update connector docs");

    assertThat(requests).hasValue(asked);
    assertThat(description()).isEqualTo("first");
    assertThat(rack.view().list()).isEmpty();
  }

  @Test
  void whatAPersonAcceptedStaysAndIsStillTheFilesToPrune() {
    apply(text);
    words = "second";
    mcp.refresh(rack, "docs").accept();

    assertThat(file(text).apply(rack)).hasToString("no changes");
    assertThat(description()).isEqualTo("second");
    assertThat(lines(file("id: a").prune(true).apply(rack)))
        .containsExactly("remove connector docs", "remove tool say");
  }

  @Test
  void aNewServerThatIsDownChangesNothing() {
    isDown = true;

    assertThatThrownBy(() -> apply(text + "tools:\n" + tool("a")))
        .isInstanceOf(ToolException.class)
        .hasMessageContaining("rack.yaml:3: ");
    assertThat(toolNames()).isEmpty();
  }

  @Test
  void aCredentialInAHeaderIsRefusedBeforeItIsSent() {
    assertThat(refusal(text + "    headers: {Authorization: Bearer hunter2}"))
        .startsWith("rack.yaml:5: Authorization seems to hold a credential");
    assertThat(requests).hasValue(0);
  }

  @Test
  void aTenantCannotHaveACommand() {
    assertThatThrownBy(
            () -> file("mcpServers: [{name: A, command: [./absent]}]").apply(rack.tenant("acme")))
        .hasMessageContaining("which a tenant cannot have");
  }

  @Test
  @Tag("slow")
  void aCommandRunsBesideTheFileAndOnlyAnAppliedFileChangesIt() {
    environment.put("JAVA", Path.of(System.getProperty("java.home"), "bin", "java").toString());
    environment.put("CLASSES", System.getProperty("java.class.path"));
    write("one.txt", "one");
    write("two.txt", "two");
    String one =
        """
        mcpServers:
          - name: Notes
            command: ["${JAVA}", dev.toolrack.rackfile.TinyServer, one.txt]
            env: {CLASSPATH: "${CLASSES}"}
        """;
    String two = one.replace("one.txt", "two.txt");
    apply(one);
    assertThat(store.read(0).entries()).noneMatch(entry -> entry.value().contains("TinyServer"));

    file(two).plan(rack);
    assertThat(refusal(two + "toolsets: {all: {tools: [absent]}}")).contains("absent");
    assertThat(rack.view().call("say", "{}").text()).isEqualTo("one");

    assertThat(file(two).apply(rack).commands())
        .extracting(json -> json.path("directory").asText())
        .containsExactly(folder.toString());
    assertThat(rack.view().call("say", "{}").text()).isEqualTo("two");
    assertThat(description()).isEqualTo("one");
  }
}
