package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.await;
import static dev.toolrack.mcp.StdioRig.call;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class StdioMemoryTest {
  private static String text(int chars) {
    return "{'a':'" + "y".repeat(chars) + "'}";
  }

  private static InputStream input(String singleQuoted) {
    return new ByteArrayInputStream(singleQuoted.replace('\'', '"').getBytes(UTF_8));
  }

  @Test
  void theOneClientMayUseEverySlotAndEveryByteButNoMore() throws Exception {
    try (StdioRig rig =
        new StdioRig(McpSettings.builder().maxCalls(16).maxHeldBodyBytes(175_000))) {
      for (int i = 0; i < 16; i++) {
        rig.send(call(i, "wait", text(10_000)));
      }
      await(rig.started, 16);
      JsonNode refusal = rig.ask(call(99, "echo", text(10_000)));
      assertThat(refusal.get("id").asInt()).isEqualTo(99);
      assertThat(refusal.at("/error/message").asText()).contains("no memory", "Nothing was run");
      rig.release.countDown();
      for (int i = 0; i < 16; i++) {
        assertThat(rig.next().at("/result/isError").asBoolean(true)).isFalse();
      }
      assertThat(rig.ask(call(99, "echo", text(160_000))).has("result")).isTrue();
    }
  }

  @Test
  void answersDoNotPileUpForAClientThatIsNotReading() throws Exception {
    Semaphore handedOver = new Semaphore(0);
    Executor signalling =
        task ->
            CompletableFuture.runAsync(task, run -> new Thread(run).start())
                .thenRun(handedOver::release);
    try (StdioRig rig =
        new StdioRig(McpSettings.builder().maxHeldAnswerBytes(3_000_000).executor(signalling))) {
      rig.rack
          .tools()
          .register(Tool.builder("large").build(), call -> ToolResult.text("x".repeat(2_000_000)));
      rig.send(call(1, "large", "{}"));
      rig.fromServer.mark(1);
      rig.fromServer.read();
      rig.fromServer.reset();
      rig.send(call(2, "large", "{}"));
      await(handedOver, 2);
      assertThat(rig.next().at("/result/content/0/text").asText().length()).isEqualTo(2_000_000);
      assertThat(rig.next().at("/result/content/0/text").asText()).contains("The tool ran");
    }
  }

  @Test
  void anErrorWhileReadingRunsNoPartOfALineAndAnswersEarlierCalls() {
    InputStream failing =
        new InputStream() {
          @Override
          public int read() {
            throw new OutOfMemoryError("thrown by a test");
          }
        };
    InputStream lines = input(call(1, "echo", "{}") + "\n" + call(2, "echo", "{}"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Toolrack rack = echoRack()) {
      McpStdio.serve(
          rack.view(), McpSettings.defaults(), new SequenceInputStream(lines, failing), out);
      assertThat(out.toString(UTF_8)).hasLineCount(1).contains("\"id\":1");
      assertThat(rack.executions().list()).hasSize(1);
    }
  }

  @Test
  void aLastLineThatIsCutShortRunsNothing() {
    String whole = call(1, "echo", text(100));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Toolrack rack = echoRack()) {
      McpStdio.serve(
          rack.view(), McpSettings.defaults(), input(whole.substring(0, whole.length() - 1)), out);
      assertThat(out.toString(UTF_8)).contains("-32700");
      assertThat(rack.executions().list()).isEmpty();
    }
  }

  @Test
  void anErrorWhileWritingEndsTheSession() {
    OutputStream failing =
        new OutputStream() {
          @Override
          public void write(int b) {
            throw new OutOfMemoryError("thrown by a test");
          }
        };
    McpSettings patient = McpSettings.builder().drainTimeout(Duration.ofHours(1)).build();
    try (Toolrack rack = echoRack()) {
      McpStdio.serve(rack.view(), patient, input(call(1, "echo", "{}") + "\n"), failing);
      assertThat(Thread.interrupted()).as("ended by the test's timeout").isFalse();
    }
  }

  private static Toolrack echoRack() {
    Toolrack rack = Toolrack.builder().build();
    rack.tools().register(Tool.builder("echo").build(), call -> ToolResult.of(call.arguments()));
    return rack;
  }
}
