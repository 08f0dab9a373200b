package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.toolrack.inventory.Inventory;
import dev.toolrack.jdbc.MasterKey;
import dev.toolrack.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/**
 * The distribution, copied out of the checkout into a folder with spaces, and reached by a link.
 */
@DisabledOnOs(value = OS.WINDOWS, disabledReason = "It drives the Unix launcher")
@Tag("slow")
class LauncherIT {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  @TempDir static Path installed;

  @TempDir Path folder;
  @AutoClose final Shop shop = new Shop();
  @AutoClose Launcher toolrack;

  @BeforeAll
  static void install() throws Exception {
    Path copy = installed.resolve("my programs");
    assertThat(new ProcessBuilder("cp", "-R", "target/toolrack", copy.toString()).start().waitFor())
        .isZero();
    Files.createSymbolicLink(installed.resolve("relative"), Path.of("my programs/bin/toolrack"));
    Files.createSymbolicLink(installed.resolve("toolrack"), installed.resolve("relative"));
  }

  @BeforeEach
  void logIn() {
    toolrack = new Launcher(installed.resolve("toolrack"), folder);
  }

  @Test
  void firstHour() throws Exception {
    toolrack.write("token.txt", Shop.TOKEN + "\n");
    toolrack.write("tools.json", shop.lookup("lookup_order", "Finds an order"));
    toolrack.write(
        "shipping.js",
        """
        /**
         * Returns a parcel's postage.
         * @param {number} kg
         */
        function main({ kg }) { return 499 + kg * 120; }
        """);
    toolrack.write(
        "greet.py",
        "def main(name: str):\n"
            + "    \"Greets a customer.\"\n"
            + "    return {'text': 'Grüß dich, ' + name}\n");
    toolrack.write(
        "name.json", "{\"type\": \"object\", \"properties\": {\"name\": {\"type\": \"string\"}}}");

    toolrack.ok("secrets set token --host 127.0.0.1 < token.txt");
    assertThat(toolrack.ok("tools add --file tools.json"))
        .isEqualTo("Added 1 tool: lookup_order\n");
    assertThat(
            toolrack.ok(
                "tools add-api --spec "
                    + shop.url()
                    + "/openapi.yaml --name Shop --secret bearer=token"))
        .startsWith("Added 3 tools");
    assertThat(toolrack.ok("tools add-code --file shipping.js")).endsWith(": shipping\n");
    assertThat(toolrack.ok("tools add-code --file greet.py --name welcome --schema name.json"))
        .endsWith(": welcome\n");
    assertThat(toolrack.ok("tools --search postage")).hasLineCount(2).contains("shipping  enabled");
    assertThat(toolrack.ok("tools get lookup_order"))
        .contains("Required:     id\n", "token is set, for 127.0.0.1\n");
    assertThat(toolrack.ok("tools run welcome --args '{\"name\": \"Zoë 日本\"}'"))
        .isEqualTo("{\"text\":\"Grüß dich, Zoë 日本\"}\n");
    toolrack.ok("toolsets add support shop_get_order shipping");
    toolrack.ok("toolsets override support shop_get_order --name find_order");
    String key = toolrack.ok("keys create desk --toolset support").strip();

    Launcher.Running server = toolrack.start("serve --port 0 --json");
    BlockingQueue<List<McpSchema.Tool>> lists = new LinkedBlockingQueue<>();
    try (McpSyncClient client = client(server.url(), "/mcp/support", key, lists)) {
      assertThat(client.listTools().tools())
          .extracting(McpSchema.Tool::name)
          .containsExactly("find_order", "shipping");
      assertThat(call(client, "find_order", Map.of("id", "A-17"))).contains("A-17");
      assertThat(shop.authorizations).containsExactly("Bearer " + Shop.TOKEN);
      assertThat(server.process().descendants()).as("workers before a script runs").isEmpty();
      assertThat(call(client, "shipping", Map.of("kg", 3))).isEqualTo("859");
      assertThat(server.process().descendants()).isNotEmpty();

      toolrack.ok("connectors disable shop");
      assertThat(lists.poll(PATIENCE.toSeconds(), TimeUnit.SECONDS))
          .extracting(McpSchema.Tool::name)
          .containsExactly("shipping");
      assertThat(call(client, "find_order", Map.of("id", "A-17"))).doesNotContain("A-17");
    }
    List<ProcessHandle> workers = server.process().descendants().toList();
    assertThat(server.stop()).isEqualTo(new Ran(143, "", ""));
    assertThat(workers).noneMatch(ProcessHandle::isAlive);

    assertThat(toolrack.ok("tools logs"))
        .matches(
            "TIME.*\n"
                + ".* DISABLED +shop_get_order .* desk +support\n"
                + ".* OK +shipping .*\n"
                + ".* OK +shop_get_order .*\n"
                + ".* OK +welcome .*\n");
    assertThat(Inventory.fromJson(toolrack.ok("inventory --namespace shop.example")).records())
        .hasSize(3);
    assertThat(toolrack.ok("tools remove shipping"))
        .isEqualTo("Removed the connector shipping and its 1 tool.\n");
  }

  @Test
  void postedToolIsCallableAtOnceAndAfterARestart() throws Exception {
    String key = toolrack.ok("keys create ops --admin").strip();
    Launcher.Running server = toolrack.start("serve --port 0 --json");
    URI url = server.url();
    assertThat(post(url, "trk_wrong", shop.getter("text"))).isEqualTo(401);
    assertThat(post(url, key, shop.getter("text"))).isEqualTo(201);
    try (McpSyncClient client = client(url, "/mcp", key, new LinkedBlockingQueue<>())) {
      assertThat(call(client, "text", Map.of())).endsWith("c\rd");
    }
    server.process().destroyForcibly().waitFor();

    url = toolrack.start("serve --port 0 --no-auth --json").url();
    try (McpSyncClient client = client(url, "/mcp", "none", new LinkedBlockingQueue<>())) {
      assertThat(call(client, "text", Map.of())).endsWith("c\rd");
    }
    assertThat(post(url, key, shop.getter("logo"))).as("the admin API without keys").isEqualTo(404);
  }

  @Test
  void firstUseByManyAtOnceMakesOnePrivateKey() throws Exception {
    List<Launcher.Running> all = new ArrayList<>();
    for (int i = 0; i < 4; i++) {
      all.add(toolrack.shell("echo value | \"$TOOLRACK\" secrets set s" + i));
    }
    for (int i = 0; i < 4; i++) {
      assertThat(all.get(i).finish())
          .isEqualTo(new Ran(0, "Set the secret s" + i + ", for any host.\n", ""));
    }
    assertThat(toolrack.ok("secrets")).hasLineCount(5);
    for (String name : List.of("", "master.key", "toolrack.db")) {
      assertThat(
              PosixFilePermissions.toString(
                  Files.getPosixFilePermissions(folder.resolve(".toolrack/" + name))))
          .endsWith("------");
    }
  }

  @Test
  void stdioCarriesOnlyTheProtocolAndASignalledCallIsLogged() throws Exception {
    toolrack.write("t.json", "[" + shop.getter("never") + "," + shop.getter("text") + "]");
    toolrack.shell("mv t.json 'für 日本.json'").finish().ok();
    toolrack.ok("tools add --file 'für 日本.json'");
    toolrack.write(
        "in",
        """
        {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
        {"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"text"}}
        """);
    assertThat(
            toolrack
                .ok("serve --stdio < in")
                .lines()
                .map(line -> Json.parse(line).path("id").asInt()))
        .containsExactly(1, 2);

    Launcher.Running call = toolrack.start("tools run never");
    assertThat(shop.authorizations.take()).isEqualTo("waiting");
    assertThat(call.stop().err()).startsWith("CANCELLED: ");
    assertThat(Json.parse(toolrack.ok("tools logs --json")).findValuesAsText("verdict"))
        .containsExactly("CANCELLED", "OK");
    assertThat(toolrack.shell("\"$TOOLRACK\" tools | true; rm für*").finish())
        .isEqualTo(new Ran(0, "", ""));
  }

  @Test
  void postgresDriverIsShippedAndItsPasswordIsNeverShown() throws Exception {
    toolrack.environment.put("TOOLRACK_MASTER_KEY", MasterKey.generate().toText());
    try (ServerSocket rude = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      toolrack.environment.put(
          "TOOLRACK_DB",
          "jdbc:postgresql://127.0.0.1:" + rude.getLocalPort() + "/d?password=hunter2");
      Launcher.Running command = toolrack.start("tools");
      rude.setSoTimeout((int) PATIENCE.toMillis());
      rude.accept().close();
      assertThat(command.finish().err()).hasLineCount(1).doesNotContain("hunter2");
      toolrack.environment.put(
          "TOOLRACK_DB",
          "jdbc:postgresql://127.0.0.1:" + rude.getLocalPort() + "?password=hunter2");
      assertThat(toolrack.start("tools").finish().failed(1)).doesNotContain("hunter2");
    }
  }

  @Test
  void missingOrOldJavaIsNamed() throws Exception {
    toolrack.environment.put("JAVA_HOME", folder.toString());
    assertThat(toolrack.start("tools").finish().failed(1)).startsWith("found no Java");
    toolrack
        .shell(
            "mkdir bin; touch bin/java; chmod +x bin/java; echo 'JAVA_VERSION=\"11.0.2\"' >"
                + " release")
        .finish()
        .ok();
    assertThat(toolrack.start("tools").finish().failed(1)).contains("too old");
  }

  @Test
  void bashCompletesCommands() throws Exception {
    assumeTrue(
        toolrack.shell("command -v bash").finish().status() == 0 || System.getenv("CI") != null,
        "needs Bash");
    toolrack.write(
        "try.bash",
        """
        source "$1"
        COMP_LINE='toolrack tools add-' COMP_WORDS=(toolrack tools add-) COMP_CWORD=2
        _complete_toolrack; echo "${COMPREPLY[@]}"
        """);
    assertThat(
            toolrack
                .shell("bash try.bash '" + installed + "/my programs/completion/toolrack.bash'")
                .finish()
                .ok())
        .isEqualTo("add-api add-code add-mcp\n");
  }

  @Test
  void archiveHoldsTheSameFolder() throws Exception {
    String name = "toolrack-" + System.getProperty("toolrack.version");
    Path built = Path.of("target/toolrack");
    try (ZipFile zip = new ZipFile("target/" + name + ".zip")) {
      assertThat(zip.stream().filter(entry -> !entry.isDirectory()))
          .allSatisfy(
              entry ->
                  assertThat(built.resolve(entry.getName().substring(name.length() + 1)))
                      .hasSize(entry.getSize()))
          .extracting(ZipEntry::getName)
          .contains(
              name + "/bin/toolrack", name + "/bin/toolrack.cmd", name + "/lib/toolrack-cli.jar");
    }
    assertThat(toolrack.ok("--version")).isEqualTo(name.replaceFirst("-", " ") + "\n");
  }

  private static McpSyncClient client(
      URI server, String path, String key, BlockingQueue<List<McpSchema.Tool>> lists) {
    McpSyncClient client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(server.toString())
                    .endpoint(path)
                    .requestBuilder(HttpRequest.newBuilder().header("X-API-Key", key))
                    .build())
            .requestTimeout(PATIENCE)
            .initializationTimeout(PATIENCE)
            .toolsChangeConsumer(lists::add)
            .build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    McpSchema.CallToolResult result =
        client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build());
    return ((McpSchema.TextContent) result.content().get(0)).text();
  }

  private static int post(URI server, String key, String definition) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(server.resolve("/api/v1/tools"))
            .header("X-API-Key", key)
            .POST(BodyPublishers.ofString(definition))
            .build();
    return HttpClient.newHttpClient().send(request, BodyHandlers.discarding()).statusCode();
  }

  @Test
  void anHttpsProxyGetsItsCredentials() throws Exception {
    try (ServerSocket proxy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      toolrack.write("tools.json", shop.getter("text").replace("http://", "https://"));
      toolrack.ok("tools add --file tools.json");
      toolrack.environment.put("HTTPS_PROXY", "http://ann:pw@127.0.0.1:" + proxy.getLocalPort());
      proxy.setSoTimeout((int) PATIENCE.toMillis());

      toolrack.start("tools run text");

      try (Socket tunnel = proxy.accept()) {
        BufferedReader head =
            new BufferedReader(new InputStreamReader(tunnel.getInputStream(), UTF_8));
        assertThat(head.lines().takeWhile(line -> !line.isEmpty()).toList())
            .contains(
                "CONNECT " + URI.create(shop.url()).getAuthority() + " HTTP/1.1",
                "Proxy-Authorization: Basic YW5uOnB3");
      }
    }
  }
}
