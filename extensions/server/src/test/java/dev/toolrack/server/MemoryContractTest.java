package dev.toolrack.server;

import static dev.toolrack.server.Shop.await;
import static dev.toolrack.server.Shop.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.mcp.McpSettings;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** How memory and slots are bounded and shared, in the standalone server and as a servlet. */
@ParameterizedClass
@EnumSource(Host.class)
@Tag("slow")
class MemoryContractTest {
  private static final int LARGE_ANSWER = 8_000_000;

  private final Host host;
  private final Shop shop = new Shop();
  private final String ann = ApiKeys.of(shop.rack).create("ann", List.of("support"));
  private final String bob = ApiKeys.of(shop.rack).create("bob", List.of("support"));
  private final List<Raw> held = new ArrayList<>();

  /** One caller can hold 300,000 bytes of bodies, and one large answer. */
  private final McpSettings.Builder settings =
      McpSettings.builder()
          .maxHeldBodyBytes(400_000)
          .maxHeldAnswerBytes(18_000_000)
          .readTimeout(Duration.ofHours(1))
          .writeTimeout(Duration.ofHours(1))
          .drainTimeout(Duration.ZERO);

  private Host.Running server;

  MemoryContractTest(Host host) {
    this.host = host;
    shop.add(
        Tool.builder("measure"),
        call -> ToolResult.of(call.arguments().path("a").asText().length()));
    shop.add(Tool.builder("large"), call -> ToolResult.text("x".repeat(LARGE_ANSWER)));
  }

  @AfterEach
  void stop() throws Exception {
    shop.release.countDown();
    hangUp();
    server.close();
    shop.close();
  }

  private void start() throws Exception {
    server = host.start(shop.rack, settings.build(), true, null);
  }

  private Raw call(String key, String tool, int chars) {
    return Raw.call(server.uri(), tool, "{'a':'" + "y".repeat(chars) + "'}").with("X-API-Key", key);
  }

  private Raw hold(Raw sent) {
    held.add(sent);
    return sent;
  }

  private void hangUp() throws IOException {
    for (Raw request : held) {
      request.close();
    }
  }

  private static void assertBusy(Raw request) throws IOException {
    assertThat(request.header("Retry-After")).isEqualTo("1");
    assertThat(request.answer(503).at("/error/code").asInt()).isEqualTo(-31000);
  }

  private void awaitRoomForTheLargestBody() throws Exception {
    eventually(() -> call(ann, "measure", 295_000).statusOnly() == 200);
  }

  @Test
  void aBodyCountsUntilItsCallReturnsAndLeavesRoomForOthers() throws Exception {
    start();
    Raw slow = hold(call(ann, "wait", 298_000).send());
    await(shop.started);
    assertBusy(call(ann, "measure", 90_000));
    assertThat(call(ann, "measure", 100).text()).isEqualTo("100");
    assertThat(call(bob, "measure", 90_000).text()).isEqualTo("90000");
    shop.release.countDown();
    assertThat(slow.text()).isEqualTo("released");
    awaitRoomForTheLargestBody();
  }

  @Test
  void aBatchCountsUntilItIsAnswered() throws Exception {
    start();
    String batch =
        "[{'jsonrpc':'2.0','id':1,'method':'ping'},{'jsonrpc':'2.0','id':2,'method':'tools/call','params':{'name':'wait','arguments':{'a':'%s'}}}]";
    Raw slow =
        hold(
            new Raw(server.uri(), batch.formatted("y".repeat(250_000)))
                .with("X-API-Key", ann)
                .send());
    await(shop.started);
    assertBusy(call(ann, "measure", 90_000));
    shop.release.countDown();
    assertThat(slow.answer(200)).hasSize(2);
    awaitRoomForTheLargestBody();
  }

  @Test
  void manySmallValuesCountForTheirTreeButPassAlone() throws Exception {
    start();
    String dense = "{'a':[" + "{},".repeat(20_000) + "{}]}";
    hold(Raw.call(server.uri(), "wait", dense).with("X-API-Key", ann).send());
    await(shop.started);
    assertBusy(call(ann, "measure", 20_000));
    assertThat(call(bob, "measure", 20_000).text()).isEqualTo("20000");
  }

  @Test
  void aBodyThatCouldNeverFitIsToldSo() throws Exception {
    start();
    Raw chunked =
        new Raw(server.uri(), "60000\r\n" + " ".repeat(0x60000) + "\r\n0\r\n\r\n")
            .with("X-API-Key", ann)
            .with("Transfer-Encoding", "chunked");
    for (Raw request : List.of(call(ann, "measure", 300_000), chunked)) {
      assertThat(request.answer(413).at("/error/message").asText())
          .contains("at most 300000 bytes", "maxHeldBodyBytes");
    }
    awaitRoomForTheLargestBody();
  }

  @Test
  void aClientThatSendsEverythingBeforeItReadsStillGetsItsRefusal() throws Exception {
    settings.maxHeldBodyBytes(40_000_000).maxMessageBytes(29_000_000);
    start();
    hold(call(ann, "wait", 4_000_000).send());
    await(shop.started);
    assertBusy(call(ann, "measure", 27_000_000));
  }

  @Test
  void declaringALengthReservesNothingAndHoldsNoThread() throws Exception {
    start();
    // Either container has 200 threads.
    for (int i = 0; i < 220; i++) {
      hold(
          Raw.bodiless("POST", server.uri())
              .with("X-API-Key", ann)
              .with("Content-Length", "290000")
              .send());
    }
    assertThat(call(ann, "measure", 290_000).text()).isEqualTo("290000");
  }

  @Test
  void unfinishedUploadsCountUntilTheirClientsLeave() throws Exception {
    start();
    Raw one = hold(call(ann, "rename", 200_000).sendAllBut(1));
    Raw other = hold(call(ann, "rename", 200_000).sendAllBut(1));
    eventually(() -> one.isAnswered() || other.isAnswered());
    assertBusy(one.isAnswered() ? one : other);
    hangUp();
    awaitRoomForTheLargestBody();
    assertThat(shop.rack.executions().tool("rename").list()).isEmpty();
  }

  @Test
  void aStalledUploadIsRefusedAndGivesItsBytesBack() throws Exception {
    settings.readTimeout(Duration.ofMillis(300));
    start();
    Raw stalled = hold(call(ann, "rename", 200_000).sendAllBut(1));
    assertThat(stalled.status()).isEqualTo(408);
    assertThat(stalled.next().at("/error/message").asText()).contains("too slowly");
    awaitRoomForTheLargestBody();
    assertThat(shop.rack.executions().tool("rename").list()).isEmpty();
  }

  @Test
  void aChunkedBodyArrivesWhole() throws Exception {
    start();
    String body =
        "{'jsonrpc':'2.0','id':1,'method':'tools/call','params':{'name':'measure','arguments':{'a':'%s'}}}"
            .formatted("y".repeat(200_000));
    StringBuilder chunks = new StringBuilder();
    for (int at = 0, size = 1; at < body.length(); at += size, size += 7) {
      String chunk = body.substring(at, Math.min(body.length(), at + size));
      chunks.append("%x\r\n%s\r\n".formatted(chunk.length(), chunk));
    }
    Raw request = new Raw(server.uri(), chunks + "0\r\n\r\n").with("Transfer-Encoding", "chunked");
    assertThat(request.with("X-API-Key", ann).text()).isEqualTo("200000");
  }

  @Test
  void aWholeMessageThatIsShorterThanDeclaredRunsNothing() throws Exception {
    start();
    Raw cut = hold(call(ann, "rename", 10).with("Content-Length", "5000").send());
    cut.endOutputAndAwaitClose();
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  @Test
  void anAnswerWithNoRoomSaysThatTheToolRanAndOthersKeepTheirShare() throws Exception {
    start();
    Raw unread = hold(call(ann, "large", 0).with("Accept", "application/json").send());
    assertThat(unread.status()).isEqualTo(200);
    JsonNode refused = call(ann, "large", 0).answer(200).get("result");
    assertThat(refused.get("isError").asBoolean()).isTrue();
    assertThat(refused.at("/content/0/text").asText()).contains("The tool ran", "no room");
    assertThat(call(ann, "measure", 5).text()).isEqualTo("5");
    assertThat(call(bob, "large", 0).text().length()).isEqualTo(LARGE_ANSWER);
    unread.close();
    eventually(() -> call(ann, "large", 0).text().length() == LARGE_ANSWER);
  }

  @Test
  void oneCallerCannotTakeEveryCallOrStream() throws Exception {
    settings.maxCalls(16).maxStreams(16);
    start();
    for (int i = 0; i < 15; i++) {
      hold(call(ann, "wait", 0).send());
      await(shop.started);
      assertThat(hold(Raw.listen(server.uri()).with("X-API-Key", ann)).status()).isEqualTo(200);
    }
    assertBusy(call(ann, "measure", 0));
    assertBusy(Raw.listen(server.uri()).with("X-API-Key", ann));
    assertThat(call(bob, "measure", 1).text()).isEqualTo("1");
    assertThat(Raw.listen(server.uri()).with("X-API-Key", bob).statusOnly()).isEqualTo(200);
  }
}
