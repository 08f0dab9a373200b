package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.await;
import static dev.toolrack.mcp.StdioRig.call;
import static dev.toolrack.mcp.StdioRig.cancel;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class ConcurrencyTest {
  @Test
  void aThousandCallsRunAtOnceAndEachGetsItsOwnAnswer() throws Exception {
    try (StdioRig rig = new StdioRig()) {
      for (int i = 0; i < 1000; i++) {
        rig.send(call(i, "wait", "{'n':" + i + "}"));
      }
      await(rig.started, 1000);
      rig.release.countDown();
      assertEachAnswered(rig, 1000);
    }
  }

  @Test
  void aBurstPastTheLimitWaitsItsTurn() throws Exception {
    try (StdioRig rig = new StdioRig(McpSettings.builder().maxCalls(8))) {
      FutureTask<Boolean> sending =
          new FutureTask<>(
              () -> {
                for (int i = 0; i < 10_000; i++) {
                  rig.send(call(i, "echo", "{'n':" + i + "}"));
                }
                return true;
              });
      new Thread(sending).start();
      assertEachAnswered(rig, 10_000);
    }
  }

  private static void assertEachAnswered(StdioRig rig, int count) throws IOException {
    Set<JsonNode> ids = new HashSet<>();
    for (int i = 0; i < count; i++) {
      JsonNode answer = rig.next();
      assertThat(answer.at("/result/structuredContent/n")).isEqualTo(answer.get("id"));
      ids.add(answer.get("id"));
    }
    assertThat(ids).hasSize(count);
  }

  @Test
  void cancellingInterruptsOnlyThatCallAndFreesItsPlace() throws Exception {
    try (StdioRig rig = new StdioRig(McpSettings.builder().maxCalls(2))) {
      rig.send(call(1, "wait", "{}"));
      await(rig.started, 1);
      assertThat(rig.ask(call(1, "echo", "{}")).at("/error/message").asText())
          .contains("still open");
      rig.send(call("'1'", "wait", "{}"));
      await(rig.started, 1);
      assertThat(rig.ask(call(2, "echo", "{}")).at("/error/message").asText())
          .contains("limit of 2 calls");
      rig.send(cancel(1));
      await(rig.interrupted, 1);
      rig.release.countDown();
      JsonNode answer = rig.next();
      assertThat(answer.get("id").isTextual()).isTrue();
      assertThat(answer.at("/result/isError").asBoolean(true)).isFalse();
      rig.toServer.close();
      assertThat(rig.fromServer.readLine()).isNull();
      assertThat(rig.rack.executions().verdict(Verdict.CANCELLED).list()).hasSize(1);
    }
  }

  @Test
  void aCancellationThatRacesItsCallNeverHitsAnother() throws Exception {
    try (StdioRig rig = new StdioRig()) {
      for (int i = 0; i < 3000; i++) {
        rig.send(call(i, "echo", "{}") + "\n" + cancel(i) + "\n" + call("'kept'", "echo", "{}"));
        JsonNode answer;
        do {
          answer = rig.next();
          assertThat(answer.at("/result/isError").asBoolean(true)).as("%s", answer).isFalse();
        } while (!answer.get("id").isTextual());
      }
    }
  }

  @Test
  void runningCallsAreAnsweredAfterTheInputEnds() throws Exception {
    try (StdioRig rig = new StdioRig()) {
      rig.send(call(1, "wait", "{'n':1}"));
      rig.toServer.close();
      await(rig.started, 1);
      rig.release.countDown();
      assertEachAnswered(rig, 1);
      assertThat(rig.fromServer.readLine()).isNull();
    }
  }

  @Test
  void aCallThatOutlastsTheDrainIsInterruptedAndItsClientTold() throws Exception {
    try (StdioRig rig = new StdioRig(McpSettings.builder().drainTimeout(Duration.ZERO))) {
      rig.send(call(1, "wait", "{}"));
      await(rig.started, 1);
      rig.toServer.close();
      assertThat(rig.next().at("/error/message").asText()).contains("may have had an effect");
      await(rig.interrupted, 1);
    }
  }

  @Test
  void aClientThatVanishesLeavesNoCallOrThread() throws Exception {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (StdioRig rig = new StdioRig(McpSettings.builder().drainTimeout(Duration.ofHours(1)))) {
      rig.send(call(1, "wait", "{}"));
      await(rig.started, 1);
      rig.fromServer.close();
      rig.send(call(2, "echo", "{}"));
      await(rig.interrupted, 1);
      rig.server.join();
    }
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) && thread.getName().startsWith("toolrack-")) {
        thread.join(30_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void notificationsDoNotPileUpForAClientThatIsNotReading() throws Exception {
    try (StdioRig rig = new StdioRig()) {
      rig.rack
          .tools()
          .register(
              Tool.builder("chatty").build(),
              call -> {
                for (int i = 0; i < 200_000; i++) {
                  call.progress(Progress.of(i));
                }
                rig.started.release();
                return ToolResult.text("done");
              });
      rig.initialize("2025-11-25");
      rig.send(call(1, "chatty", "{}").replace("'_meta':{", "'_meta':{'progressToken':1,"));
      await(rig.started, 1);
      for (int i = 0; i < 500; i++) {
        rig.rack.tools().disable("echo");
        rig.rack.tools().enable("echo");
      }
      rig.toServer.close();
      List<String> lines = rig.fromServer.lines().toList();
      assertThat(lines.size()).isLessThan(10_000);
      assertThat(lines).filteredOn(line -> line.contains("list_changed")).hasSize(1);
      assertThat(lines).filteredOn(line -> line.contains("\"result\"")).hasSize(1);
    }
  }
}
