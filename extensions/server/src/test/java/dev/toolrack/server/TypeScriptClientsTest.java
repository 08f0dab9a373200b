package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.mcp.McpSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("slow")
class TypeScriptClientsTest {
  static Stream<Arguments> clients() {
    return Stream.of("1.x", "2.x-handshake", "2.x-stateless")
        .flatMap(
            client ->
                Stream.of("STDIO", "STANDALONE", "JETTY").map(host -> Arguments.of(client, host)));
  }

  @ParameterizedTest
  @MethodSource("clients")
  void aClientListsCallsCancelsAndSeesALiveOverride(String client, String host) throws Exception {
    Node.require();
    if (host.equals("STDIO")) {
      run(client, Shop.command());
    } else {
      try (Shop shop = new Shop();
          Host.Running server =
              Host.valueOf(host).start(shop.rack, McpSettings.builder().pageSize(3).build())) {
        run(client, List.of(server.uri().toString()));
      }
    }
  }

  private static void run(String client, List<String> server) throws Exception {
    List<String> arguments =
        new ArrayList<>(List.of(Node.FOLDER.resolve("client.mjs").toString(), client));
    arguments.addAll(server);
    Node.Outcome outcome = Node.run(arguments);
    assertThat(outcome.status()).as(outcome.output()).isZero();
    assertThat(outcome.output())
        .contains("passed on " + (client.endsWith("stateless") ? "2026-07-28" : "a handshake"));
  }
}
