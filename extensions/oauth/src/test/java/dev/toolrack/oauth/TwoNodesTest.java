package dev.toolrack.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.Store;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.jdbc.Child;
import dev.toolrack.jdbc.Cluster;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each node is a process of its own, on one PostgreSQL. */
@Tag("slow")
class TwoNodesTest {
  private static final Caller ANN = Caller.of("ann");

  @TempDir Path folder;
  @AutoClose final RealProvider provider = new RealProvider();

  TwoNodesTest() throws IOException {}

  private static Toolrack open(Store store, OAuth oauth, HttpTarget http) {
    return Toolrack.builder().target(http).secretType(oauth).store(store).logPayloads(true).build();
  }

  @Test
  void twoHundredCallsAcrossAnExpiryCostOneRefreshAndTheUserStaysSignedIn() throws Exception {
    String url = Cluster.get().newSchema();
    MasterKey key = MasterKey.generate();
    MasterKey next = MasterKey.generate();
    HttpTarget http = HttpTarget.create();
    OAuth oauth = OAuth.create(http).callbackAt(RealProvider.CALLBACK);
    JdbcStore store = JdbcStore.open(url, key);
    try (Toolrack rack = open(store, oauth, http)) {
      rack.connectors().register(provider.api());
      rack.secrets().put("crm", provider.perUser().toSecret(RealProvider.HOSTS));
      try (Child one = new Child(Node.class, folder, List.of(url, key.toText()));
          Child two = new Child(Node.class, folder, List.of(url, key.toText()))) {
        assertThat(List.of(one.ask("1"), two.ask("1"))).containsOnly("[PENDING]");
        provider.set("life", 3);
        oauth.finish(provider.browse(oauth.start("crm", ANN).toString(), "ann"), ANN);
        provider.set("life", 3600);
        assertThat(List.of(one.ask("1"), two.ask("1"))).containsOnly("[ann]");
        Thread.sleep(3100);

        one.tell("100");
        two.tell("100");

        assertThat(List.of(one.hear(), two.hear())).containsOnly("[ann]");
        assertThat(provider.seen("grants")).containsExactly("authorization_code", "refresh_token");
        assertThat(provider.get("seen").path("requests").asInt()).isEqualTo(2);
      }
      store.rotateKey(next);
    }
    provider.get("revoke-access");
    try (Child one = new Child(Node.class, folder, List.of(url, next.toText()));
        Child two = new Child(Node.class, folder, List.of(url, next.toText()))) {
      assertThat(List.of(one.ask("1"), two.ask("1"))).containsOnly("[ann]");
    }
    assertThat(Cluster.get().dump(url))
        .contains("crm_me")
        .doesNotContain(RealProvider.CLIENT_SECRET)
        .doesNotContain(provider.seen("tokens"));
  }

  /** Makes as many calls at once as each line says, and prints the different answers. */
  static final class Node {
    public static void main(String[] arguments) throws Exception {
      HttpTarget http = HttpTarget.create();
      ToolView ann =
          open(
                  JdbcStore.open(arguments[0], MasterKey.parse(arguments[1])),
                  OAuth.create(http),
                  http)
              .view()
              .as(ANN);
      ExecutorService threads = Executors.newCachedThreadPool();
      new BufferedReader(new InputStreamReader(System.in, UTF_8))
          .lines()
          .forEach(
              count -> {
                List<CompletableFuture<ToolResult>> calls =
                    Stream.generate(() -> ann.callAsync("crm_me", "{}", threads))
                        .limit(Integer.parseInt(count))
                        .toList();
                System.out.println(
                    calls.stream()
                        .map(CompletableFuture::join)
                        .map(
                            result ->
                                result
                                    .json()
                                    .map(json -> json.path("user").asText())
                                    .orElse(result.verdict().name()))
                        .distinct()
                        .toList());
              });
    }
  }
}
