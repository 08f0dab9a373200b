package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.renamed;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class InterceptorTest {
  private final List<String> events = new ArrayList<>();

  @Test
  void theFirstAddedIsOutermost() {
    Toolrack rack =
        Toolrack.builder().interceptor(tracing("outer")).interceptor(tracing("inner")).build();
    handledBy(rack, "t", this::run).call("t", "{}");

    assertThat(events).containsExactly("outer", "inner", "handler", "inner OK", "outer OK");
  }

  @Test
  void aRefusalSkipsEverythingInsideItAndIsLogged() {
    Toolrack rack =
        Toolrack.builder()
            .interceptor(tracing("outer"))
            .interceptor((call, next) -> ToolResult.error(Verdict.DENIED, "Needs approval."))
            .interceptor(tracing("inner"))
            .build();

    assertThat(handledBy(rack, "t", this::run).call("t", "{}").text()).isEqualTo("Needs approval.");
    assertThat(events).containsExactly("outer", "outer DENIED");
    assertThat(rack.executions().list())
        .extracting(Execution::verdict)
        .containsExactly(Verdict.DENIED);
  }

  @Test
  void aCallRefusedEarlierReachesNone() {
    Toolrack rack = rackBuilder().interceptor(tracing("outer")).build();
    rack.tools().registerAll(List.of(orders("on"), echo("off").toBuilder().enabled(false).build()));
    List.of("on", "off", "unknown").forEach(name -> rack.view().call(name, "{}"));

    assertThat(events).isEmpty();
    assertThat(rack.executions().list())
        .extracting(Execution::verdict)
        .containsExactly(Verdict.UNKNOWN_TOOL, Verdict.DISABLED, Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void aFailingInterceptorIsAResultToTheOneOutside() {
    Toolrack rack =
        Toolrack.builder()
            .interceptor(tracing("outer"))
            .interceptor(
                (call, next) -> {
                  throw new IOException("quota service down");
                })
            .build();

    try (HostLog log = new HostLog()) {
      assertThat(handledBy(rack, "t", this::run).call("t", "{}").text()).doesNotContain("quota");
      assertThat(log.text()).containsOnlyOnce("quota service down");
    }
    assertThat(events).containsExactly("outer", "outer FAILED");
  }

  @Test
  void aRetriedCallHasOneRecord() {
    Toolrack rack =
        Toolrack.builder()
            .interceptor(
                (call, next) -> {
                  next.handle(call);
                  return next.handle(call);
                })
            .build();
    handledBy(rack, "t", this::run).call("t", "{}");

    assertThat(events).containsExactly("handler", "handler");
    assertThat(rack.executions().list()).hasSize(1);
  }

  @Test
  void seesTheRegisteredToolItsPlaceAndTheFinalArguments() {
    Toolrack rack =
        rackBuilder()
            .interceptor(
                (call, next) ->
                    ToolResult.of(
                        List.of(
                            call.tool().name(),
                            call.connector(),
                            call.toolset(),
                            call.argumentsAs(TreeMap.class),
                            call.executionId())))
            .build();
    rack.connectors().register(Connector.of("Shop", List.of(orders("lookup"))));
    rack.toolsets()
        .put(
            Toolset.builder("support")
                .add("lookup")
                .override(
                    "lookup", renamed("find").toBuilder().fixedArgument("tenant", "acme").build())
                .build());

    ToolResult result = rack.view("support").call("find", Map.of("order_id", "a"));
    assertThat(result.text())
        .isEqualTo(
            """
        ["lookup","shop","support",{"order_id":"a","tenant":"acme"},"%s"]"""
                .formatted(result.executionId()));
  }

  private ToolResult run(ToolCall call) {
    events.add("handler");
    return ToolResult.of(null);
  }

  private Interceptor tracing(String name) {
    return (call, next) -> {
      events.add(name);
      ToolResult result = next.handle(call);
      events.add(name + " " + result.verdict());
      return result;
    };
  }

  @Test
  void otherArgumentsAreValidatedAndCannotLiftAFixedOne() {
    Toolrack own =
        Samples.rackBuilder()
            .interceptor(
                (call, next) -> next.handle(call.withArguments(call.arguments().get("pass"))))
            .build();
    own.tools().register(Samples.orders("t"));
    own.toolsets()
        .add(
            "s", "t", ToolOverride.builder().name("shown").fixedArgument("tenant", "acme").build());
    Function<Map<String, ?>, ToolResult> passing =
        arguments -> own.view("s").call("shown", Map.of("order_id", "1", "pass", arguments));

    assertThat(
            passing
                .apply(Map.of("order_id", "2", "tenant", "other"))
                .json()
                .orElseThrow()
                .get("arguments"))
        .isEqualTo(Json.tree(Map.of("order_id", "2", "tenant", "acme")));
    assertThat(passing.apply(Map.of()).verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
  }

  @Test
  void anInterceptorMayPassOnACallOfItsOwn() {
    Toolrack own =
        Toolrack.builder()
            .interceptor(
                (call, next) -> {
                  InvocationHandler asBob =
                      (proxy, method, args) ->
                          method.getName().equals("caller")
                              ? Caller.of("bob")
                              : method.invoke(call, args);
                  return next.handle(
                      (ToolCall)
                          java.lang.reflect.Proxy.newProxyInstance(
                              ToolCall.class.getClassLoader(),
                              new Class<?>[] {ToolCall.class},
                              asBob));
                })
            .build();

    assertThat(
            Samples.handledBy(
                    own, "t", call -> ToolResult.text(call.caller().id() + " " + call.calledName()))
                .call("t", "{}")
                .text())
        .isEqualTo("bob t");
  }
}
