package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.mcp.McpSettings;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class ElicitationClientsTest {
  /** Scripts are left out on stdio, where each process would have to start their engine. */
  @ParameterizedTest
  @CsvSource({
    "1.x, STDIO",
    "2.x-stateless, STDIO",
    "1.x, STANDALONE",
    "2.x-stateless, STANDALONE",
    "2.x-handshake, JETTY",
    "2.x-stateless, JETTY"
  })
  void theOfficialClientApprovesDeclinesAndSignsIn(String client, String host) throws Exception {
    Node.require();
    if (host.equals("STDIO")) {
      List<String> command = new ArrayList<>(Shop.command());
      command.set(command.size() - 1, ElicitationDesk.class.getName());
      run(client, command);
    } else {
      try (ElicitationDesk desk = new ElicitationDesk();
          Host.Running server = Host.valueOf(host).start(desk.rack, McpSettings.defaults())) {
        run(client, List.of(server.uri().toString()));
      }
    }
  }

  private static void run(String client, List<String> server) throws Exception {
    List<String> arguments =
        new ArrayList<>(List.of(Node.FOLDER.resolve("elicit.mjs").toString(), client));
    arguments.addAll(server);
    Node.Outcome outcome = Node.run(arguments);
    assertThat(outcome.status()).as(outcome.output()).isZero();
    assertThat(outcome.output())
        .contains("passed on " + (client.endsWith("stateless") ? "2026-07-28" : "a handshake"));
  }
}
