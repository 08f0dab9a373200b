package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DryRunTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void itShowsTheRequestWithSecretsMaskedAndSendsNothing() {
    rig.rack.secrets().put("pin", "1234");
    rig.tool(
        "{'method':'POST','url':'$url/a/{{id}}?k={{secret:pin}}{{id}}','basicAuth':{'username':'ann','password':'{{secret:pin}}'},'body':{'n':'{{id}}','k':'{{secret:pin}}'}}",
        "id");

    JsonNode request = rig.rack.view().dryRun(rig.name(), "{\"id\":7}").json().orElseThrow();

    assertThat(request.path("method").asText()).isEqualTo("POST");
    assertThat(request.path("url").asText()).isEqualTo(rig.server.url() + "/a/7?k=[REDACTED]7");
    assertThat(request.at("/headers/Authorization").asText()).isEqualTo("Basic [REDACTED]");
    assertThat(request.at("/headers/Content-Type").asText()).isEqualTo("application/json");
    assertThat(request.path("body").asText()).isEqualTo("{\"n\":7,\"k\":\"[REDACTED]\"}");
    assertThat(rig.server.connections()).isZero();
    assertThat(rig.rack.executions().list()).isEmpty();
  }

  @Test
  void aSecretUrlIsMaskedWhole() {
    rig.rack.secrets().put("hook", rig.server.url() + "/t/?k=1");

    ToolResult result = rig.get("{{secret:hook}}/send?a=1").rack.view().dryRun(rig.name(), "{}");

    assertThat(result.json().orElseThrow().path("url").asText()).isEqualTo("[REDACTED]/send?a=1");
  }

  @Test
  void itIsRefusedAsTheCallWouldBe() {
    rig.get("$url/{{id}}?k={{secret:absent}}", "id");

    rig.assertNothingSent(
        rig.rack.view().dryRun(rig.name(), "{\"id\":\"..\"}"), Verdict.INVALID_ARGUMENTS, "id");
    rig.assertNothingSent(
        rig.rack.view().dryRun(rig.name(), "{\"id\":1}"), Verdict.FAILED, "absent");
  }

  @Test
  void aJavaHandlerDoesNotRun() {
    AtomicInteger runs = new AtomicInteger();
    rig.rack
        .tools()
        .register(Tool.builder("java").build(), call -> ToolResult.of(runs.incrementAndGet()));

    Rig.assertResult(rig.rack.view().dryRun("java", "{}"), Verdict.FAILED, "no request to show");
    assertThat(runs).hasValue(0);
  }
}
