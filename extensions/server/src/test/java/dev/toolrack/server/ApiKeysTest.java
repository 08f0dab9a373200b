package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Execution;
import dev.toolrack.Records;
import dev.toolrack.Store;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ApiKeysTest extends ServerFixture {
  @Test
  void aKeyComesInEitherHeaderAndItsNameIsTheCaller() throws Exception {
    assertThat(Raw.call(at("/mcp/"), "whoami", "{}").with("X-API-Key", admin).text())
        .startsWith("root ");
    assertThat(
            Raw.call(at("/mcp/support/"), "whoami", "{}")
                .with("Authorization", "bearer " + desk)
                .text())
        .startsWith("desk ");
    assertThat(shop.rack.executions().list())
        .extracting(Execution::caller)
        .containsExactly("desk", "root");
    assertThat(Raw.call(at("/mcp/none"), "whoami", "{}").with("X-API-Key", admin).statusOnly())
        .isEqualTo(404);
    assertThat(Raw.call(at("/mcpsupport"), "whoami", "{}").with("X-API-Key", admin).statusOnly())
        .isEqualTo(404);
  }

  @Test
  void aScopedKeySeesTheSameWhateverExistsOutsideItsToolset() throws Exception {
    Callable<List<JsonNode>> observe =
        () -> {
          List<JsonNode> seen = new ArrayList<>();
          for (String path :
              List.of(
                  "/mcp", "/mcp/billing", "/mcp/support/../billing", "/mcp//", "/mcp/%62illing")) {
            seen.add(
                Raw.stateless(URI.create(at("/") + path.substring(1)), "tools/list", "")
                    .with("X-API-Key", desk)
                    .answer(403));
          }
          seen.add(
              Raw.stateless(at("/mcp/support"), "tools/list", "")
                  .with("X-API-Key", desk)
                  .answer(200));
          seen.add(
              Raw.call(at("/mcp/support"), "refund", "{}").with("X-API-Key", desk).answer(200));
          seen.add(
              Raw.call(at("/mcp/support"), "refunds", "{}").with("X-API-Key", desk).answer(200));
          return seen;
        };
    List<JsonNode> before = observe.call();
    try (Raw stream = Raw.listen(at("/mcp/support")).with("X-API-Key", desk)) {
      stream.next();
      shop.rack
          .tools()
          .register(Tool.builder("refund").build(), call -> ToolResult.text("refunded"));
      shop.rack.toolsets().add("billing", "refund");
      assertThat(observe.call()).isEqualTo(before);
      server.close();
      assertThat(stream.next().has("result"))
          .as("the end, with no notification before it")
          .isTrue();
    }
  }

  @Test
  void oneKeyCannotCancelAnothersCallEvenInItsSession() throws Exception {
    URI uri = at("/mcp/support");
    try (Raw call = Raw.olderCall(uri, "wait", "s").with("X-API-Key", admin).send()) {
      await(shop.started);
      assertThat(Raw.cancel(uri, "s").with("X-API-Key", desk).statusOnly()).isEqualTo(202);
      assertThat(Raw.olderCall(uri, "whoami", "s").with("X-API-Key", desk).text())
          .startsWith("desk");
      shop.release.countDown();
      assertThat(call.text()).isEqualTo("released");
    }
  }

  @Test
  void revokingAKeyStopsItsRequestsCallsAndStreams() throws Exception {
    URI uri = at("/mcp/support");
    try (Raw call = Raw.olderCall(uri, "slow_write", "s").with("X-API-Key", desk).send();
        Raw stream = Raw.listen(uri).with("X-API-Key", desk);
        Raw slow =
            new Raw(uri, "")
                .with("Content-Length", "2")
                .with("Expect", "100-continue")
                .with("X-API-Key", desk)
                .send()) {
      await(shop.started);
      stream.next();
      assertThat(slow.line() + slow.line()).contains("100 Continue");
      assertThat(keys.revoke("desk")).isTrue();
      keys.create("desk", List.of("support"));
      shop.rename("find_order");
      assertThat(Raw.call(uri, "whoami", "{}").with("X-API-Key", desk).statusOnly()).isEqualTo(401);
      slow.write("{}");
      assertThat(slow.status()).isEqualTo(401);
      await(shop.interrupted);
      assertThat(call.answer(200))
          .isEqualTo(
              Raw.json(
                  "{'jsonrpc':'2.0','id':1,'error':{'code':-31001,'message':'Access was revoked"
                      + " during the call, which may have had an effect.'}}"));
      assertThat(stream.next())
          .as("the end, with no notification before it")
          .isEqualTo(
              Raw.json(
                  "{'jsonrpc':'2.0','id':1,'error':{'code':-31001,'message':'Access was"
                      + " revoked.'}}"));
      assertThat(stream.next()).isNull();
    }
  }

  @Test
  void revokingAKeyAnswersEachCallOfABatchThatIsAlreadyStreaming() throws Exception {
    String call = "{'jsonrpc':'2.0','id':%s,'method':'tools/call','params':{'name':'slow_write'}}";
    try (Raw batch =
            new Raw(at("/mcp/support"), "[" + call.formatted(1) + "," + call.formatted(2) + "]")
                .with("X-API-Key", desk);
        Raw standing = Raw.bodiless("GET", at("/mcp/support")).with("X-API-Key", desk)) {
      assertThat(batch.header("Content-Type")).isEqualTo("text/event-stream");
      assertThat(standing.status()).isEqualTo(200);
      keys.revoke("desk");
      assertThat(
              batch
                  .next()
                  .valueStream()
                  .map(answer -> answer.get("id") + " " + answer.at("/error/code")))
          .containsExactly("1 -31001", "2 -31001");
      assertThat(standing.next()).isNull();
    }
  }

  @Test
  @Tag("slow")
  void theTypeScriptClientsAreToldWhenTheirKeyIsRevokedInMidCall() throws Exception {
    Node.require();
    shop.add(
        Tool.builder("lose_key"),
        call -> {
          keys.revoke(call.caller().id());
          shop.release.await();
          return ToolResult.text("released");
        });
    List<String> arguments =
        new ArrayList<>(
            List.of(Node.FOLDER.resolve("revoked.mjs").toString(), at("/mcp/support").toString()));
    Stream.of("a", "b", "c").forEach(name -> arguments.add(keys.create(name, List.of("support"))));
    Node.Outcome outcome = Node.run(arguments);
    assertThat(outcome.output().lines()).containsExactly("-31001", "-31001", "-31001");
  }

  @Test
  void keysAreStoredAsHashesAndSharedThroughTheStore() {
    Store store = Store.inMemory();
    try (Toolrack one = Toolrack.builder().store(store).build();
        Toolrack other = Toolrack.builder().store(store).build()) {
      String key = ApiKeys.of(one).createAdmin("ci_bot.1");
      assertThat(key).matches("trk_ci_bot\\.1_[0-9a-f]{64}");
      assertThat(store.read(0).entries())
          .singleElement()
          .satisfies(
              entry -> assertThat(entry.value()).doesNotContain(key.substring(key.length() - 16)));
      ApiKeys there = ApiKeys.of(other);
      assertThat(there.list()).containsExactly(there.verify(key).orElseThrow());
      assertThat(
              Stream.of("", "trk_", key + "0", key.substring(1), key.toUpperCase(Locale.ROOT))
                  .flatMap(wrong -> there.verify(wrong).stream()))
          .isEmpty();
      ApiKeys.of(one).revoke("ci_bot.1");
      assertThat(there.verify(key)).isEmpty();
      assertThat(there.revoke("ci_bot.1")).isFalse();
    }
  }

  @Test
  void mistakesInMakingAKeyAreRefusedAndChangeNothing() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.createAdmin("desk"))
        .withMessageContaining("already");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.createAdmin("a b"))
        .withMessageContaining("ASCII");
    assertThatIllegalArgumentException().isThrownBy(() -> keys.createAdmin("anonymous"));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.create("x", List.of()))
        .withMessageContaining("at least one");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> keys.create("x", List.of("suport")))
        .withMessageContaining("suport");
    assertThat(keys.list())
        .extracting(ApiKey::name, ApiKey::isAdmin, ApiKey::toolsets)
        .containsExactly(tuple("desk", false, List.of("support")), tuple("root", true, List.of()));
  }

  @Test
  void aKeyDoesNotOpenANewToolsetThatHasTheNameOfItsOwn() throws Exception {
    shop.rack.toolsets().add("other", "whoami");
    String both = keys.create("both", List.of("support", "other"));
    shop.rack.toolsets().remove("support");
    shop.rack.toolsets().add("support", "whoami");

    for (String key : List.of(desk, both)) {
      assertThat(Raw.call(at("/mcp/support"), "whoami", "{}").with("X-API-Key", key).statusOnly())
          .isEqualTo(403);
      assertThat(keys.verify(key).orElseThrow().allows("support")).isFalse();
    }
    assertThat(Raw.call(at("/mcp/other"), "whoami", "{}").with("X-API-Key", both).text())
        .startsWith("both");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void deletingAToolsetStopsItsKeysCallsStreamsAndUploads(boolean recreated) throws Exception {
    shop.rack.toolsets().add("other", "whoami");
    String both = keys.create("both", List.of("support", "other"));
    URI uri = at("/mcp/support");
    try (Raw call = Raw.olderCall(uri, "slow_write", "s").with("X-API-Key", both).send();
        Raw stream = Raw.listen(uri).with("X-API-Key", both);
        Raw standing = Raw.bodiless("GET", uri).with("X-API-Key", both);
        Raw elsewhere = Raw.listen(at("/mcp/other")).with("X-API-Key", both);
        Raw upload =
            Raw.call(uri, "whoami", "{}")
                .with("Expect", "100-continue")
                .with("X-API-Key", both)
                .sendAllBut(1)) {
      await(shop.started);
      stream.next();
      elsewhere.next();
      assertThat(standing.status()).isEqualTo(200);
      assertThat(upload.line() + upload.line()).contains("100 Continue");

      shop.rack.toolsets().remove("support");
      if (recreated) {
        shop.rack.toolsets().add("support", "whoami");
      }

      upload.write("}");
      assertThat(upload.answer(403).at("/error/message").asText()).contains("has been removed");
      await(shop.interrupted);
      assertThat(call.answer(200).at("/error/code").asInt()).isEqualTo(-31001);
      assertThat(stream.next().at("/error/code").asInt())
          .as("the end, with no notification before it")
          .isEqualTo(-31001);
      assertThat(stream.next()).isNull();
      assertThat(standing.next()).isNull();
      assertThat(shop.rack.executions().tool("whoami").list()).isEmpty();

      shop.rack.toolsets().add("other", "wait");
      assertThat(elsewhere.next().path("method").asText())
          .isEqualTo("notifications/tools/list_changed");
    }
  }

  @Test
  void aKeyWithAFieldOfALaterVersionOpensNothing() {
    Records records = shop.rack.records("api-keys");
    records.put(
        "root",
        records.get("root").orElseThrow().replace("{\"sha256", "{\"tenant\":\"acme\",\"sha256"));

    assertThat(keys.verify(admin)).isEmpty();
  }
}
