package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class StdioCallsTest extends TargetFixture {
  private final String mark = UUID.randomUUID().toString();

  private McpServer puppet(String beforeInitialize) {
    return McpServer.command("Puppet", Programs.java(StdioPuppet.class, mark, beforeInitialize))
        .withEnv("CLASSPATH", Programs.CLASS_PATH);
  }

  private ToolResult act(String action) {
    return rack.view().call("work", Map.of("do", action));
  }

  private ToolResult briefly(Map<String, ?> arguments) {
    return rack.view().withTimeout(Duration.ofMillis(500)).call("work", arguments);
  }

  @ParameterizedTest
  @ValueSource(strings = {"refuse", "die", "ignore"})
  void anOlderServerIsFoundWhateverItDoesWithTheProbe(String reaction) {
    add(puppet(reaction));
    assertThat(act("heard").text())
        .endsWith("initialize notifications/initialized tools/list tools/call");
  }

  @Test
  void theChildGetsOnlyItsOwnEnvironmentAndNoneOfItIsStored() throws IOException {
    try (TokenServer provider = new TokenServer()) {
      rack.secrets().put("key", provider.client().toSecret(AllowedHosts.of("api.example")));
      add(puppet("refuse").withEnv("KEY", "key={{secret:key}}").withSecretHost("api.example"));
      JsonNode environment = act("env").json().orElseThrow();
      assertThat(environment.fieldNames())
          .toIterable()
          .containsExactlyInAnyOrder("CLASSPATH", "KEY");
      assertThat(environment.path("KEY").asText()).isEqualTo("key=[REDACTED]");
    }
    assertThat(rack.tools().get("work").orElseThrow().configuration())
        .isEqualTo(json("{'server':{'name':'Puppet'},'tool':'work'}"));
  }

  @Test
  void aNewSecretOrCommandGetsANewProcess() throws Exception {
    rack.secrets().put("key", "one");
    McpServer server = puppet("refuse").withEnv("KEY", "{{secret:key}}");
    add(server);
    String first = act("pid").text();
    mcp.allow(server);
    assertThat(act("pid").text()).isEqualTo(first);
    rack.secrets().put("key", "two");
    assertThat(act("pid").text()).startsWith("pid").isNotEqualTo(first);
    mcp.allow(server.withEnv("MORE", "1"));
    Programs.await("the old processes to end", () -> Programs.marked(mark).isEmpty());
  }

  @Test
  void concurrentCallsEachGetTheirOwnAnswer() throws Exception {
    add(puppet("refuse"));
    ExecutorService callers = Executors.newFixedThreadPool(16);
    try {
      List<CompletableFuture<ToolResult>> calls =
          IntStream.range(0, 500)
              .mapToObj(
                  i ->
                      rack.view()
                          .callAsync(
                              "work",
                              Json.write(Map.of("do", "echo", "text", "line\n" + i)),
                              callers))
              .toList();
      for (int i = 0; i < calls.size(); i++) {
        assertThat(calls.get(i).get().text()).isEqualTo("line\n" + i);
      }
    } finally {
      callers.shutdownNow();
    }
    assertThat(Programs.marked(mark)).hasSize(1);
  }

  @Test
  void aCrashIsExplainedToTheHostAndNotRepeated() {
    rack.secrets().put("key", "hunter2");
    add(puppet("refuse").withEnv("KEY", "{{secret:key}}"));
    ToolResult crash = act("crash");
    assertEnds(crash, Verdict.UPSTREAM_ERROR, "ended with status 3", "The write may have happened");
    assertThat(crash.diagnostics()).isEqualTo("Bad key [REDACTED]");
    assertThat(act("heard").text()).containsOnlyOnce("tools/call");
    assertThat(rack.tenant("acme").view().call("work", Map.of("do", "crash")).diagnostics())
        .isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"big", "flood"})
  void tooMuchOutputEndsTheProcessAndTheNextCallWorks(String action) throws Exception {
    add(puppet("refuse"));
    assertEnds(act("shout"), Verdict.OK, "shouted");
    assertEnds(act(action), Verdict.LIMIT_EXCEEDED, "limit of " + MAX_RESULT + " bytes");
    Programs.await("the process to end", () -> Programs.marked(mark).isEmpty());
    assertEnds(act("pid"), Verdict.OK, "pid");
  }

  @Test
  void aSlowToolIsCancelledAndItsProcessKept() {
    add(puppet("refuse"));
    assertEnds(briefly(Map.of("do", "ignore")), Verdict.TIMEOUT, "The write may have happened");
    assertThat(act("heard").text())
        .endsWith("tools/list tools/call notifications/cancelled ping tools/call");
  }

  @Test
  void aProcessThatStopsReadingHoldsNoCallerAndIsReplaced() throws Exception {
    add(puppet("refuse").withTimeout(Duration.ofSeconds(6)));
    assertEnds(briefly(Map.of("do", "hang")), Verdict.TIMEOUT, "may have happened");
    assertEnds(briefly(Map.of("text", "x".repeat(2_000_000))), Verdict.TIMEOUT, "did not answer");
    assertEnds(briefly(Map.of("do", "pid")), Verdict.TIMEOUT, "Nothing was run");
    Programs.await("the process to be stopped", () -> Programs.marked(mark).isEmpty());
    assertEnds(act("pid"), Verdict.OK, "pid");
  }

  @Test
  void closingEndsABusyChildItsOwnChildrenAndItsCall() throws Exception {
    add(puppet("refuse"));
    assertEnds(act("spawn"), Verdict.OK, "spawned");
    List<ProcessHandle> family = Programs.marked(mark);
    assertThat(family).hasSize(2);
    CompletableFuture<ToolResult> running =
        rack.view().callAsync("work", "{\"do\":\"hang\"}", task -> new Thread(task).start());
    assertEnds(briefly(Map.of("do", "ignore")), Verdict.TIMEOUT, "did not answer");
    rack.close();
    assertThat(family).noneMatch(Programs::isRunning);
    assertEnds(running.get(), Verdict.UPSTREAM_ERROR, "The host stopped the MCP server");
  }
}
