package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.CallInfo;
import dev.toolrack.CallListener;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.Interceptor;
import dev.toolrack.Limits;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;

class CallsManualTest {
  @Test
  void handlerSeesTheCallerAndTheDeadline() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools()
          .register(
              Tool.builder("whoami").build(),
              call ->
                  ToolResult.of(
                      List.of(
                          call.caller().id(),
                          call.caller().attribute("region").orElseThrow(),
                          call.deadline().isPresent())));

      ToolView view = rack.view().as(Caller.of("ann").with("region", "north"));
      ToolResult result = view.withTimeout(Duration.ofSeconds(10)).call("whoami", "{}");

      assertThat(result.text()).isEqualTo("[\"ann\",\"north\",true]");
    }
  }

  @Test
  void interceptorLetsOnlyAnAdministratorDestroy() {
    Interceptor approval =
        (call, next) ->
            call.tool().sideEffect() == SideEffect.DESTRUCTIVE
                    && call.caller().attribute("admin").isEmpty()
                ? ToolResult.error(Verdict.DENIED, "Only an administrator may do this.")
                : next.handle(call);
    Toolrack rack = Toolrack.builder().interceptor(approval).build();
    try (rack) {
      rack.tools()
          .register(
              Tool.builder("purge").sideEffect(SideEffect.DESTRUCTIVE).build(),
              call -> ToolResult.text("gone"));

      assertThat(rack.view().call("purge", "{}"))
          .hasToString("DENIED: Only an administrator may do this.");
      assertThat(rack.view().as(Caller.of("ann").with("admin", "yes")).call("purge", "{}"))
          .hasToString("OK: gone");
    }
  }

  @Test
  void argumentsPastTheConfiguredLimitAreRefused() {
    Toolrack rack =
        Toolrack.builder().limits(Limits.defaults().withMaxArgumentBytes(65_536)).build();
    try (rack) {
      rack.tools().register(Tool.builder("ping").build(), call -> ToolResult.text("pong"));

      ToolResult result = rack.view().call("ping", Map.of("text", "x".repeat(65_536)));

      assertThat(result.verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
      assertThat(result.text()).contains("65536");
    }
  }

  @Test
  void queryFindsOneCallersFailures() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.tools()
          .register(Tool.builder("fail").build(), call -> ToolResult.error(Verdict.FAILED, "No."));
      ToolView ann = rack.view().as(Caller.of("ann"));
      String id = ann.call("fail", "{}").executionId();
      ann.call("missing", "{}");
      rack.view().call("fail", "{}");

      List<Execution> failures =
          rack.executions().caller("ann").verdict(Verdict.FAILED).limit(20).list();

      assertThat(failures).extracting(Execution::id).containsExactly(id);
      assertThat(failures.get(0).arguments()).isEmpty();
    }
  }

  @Test
  void listenerCountsRefusedCallsToo() {
    Map<Verdict, Integer> counts = new ConcurrentHashMap<>();
    CallListener counter =
        new CallListener() {
          @Override
          public void callEnded(CallInfo call, ToolResult result, Throwable failure) {
            counts.merge(result.verdict(), 1, Integer::sum);
          }
        };
    Toolrack rack = Toolrack.builder().listener(counter).build();
    try (rack) {
      rack.tools().register(Tool.builder("ping").build(), call -> ToolResult.text("pong"));
      rack.view().call("ping", "{}");
      rack.view().call("ping", "{}");
      rack.view().call("pong", "{}");
    }
    assertThat(counts).isEqualTo(Map.of(Verdict.OK, 2, Verdict.UNKNOWN_TOOL, 1));
  }
}
