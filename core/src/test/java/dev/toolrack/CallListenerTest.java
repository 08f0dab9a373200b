package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.renamed;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CallListenerTest {
  private static final String KEY = "sk-4f9c2b7e81d6";

  private final List<String> heard = new ArrayList<>();
  private final List<CallInfo> calls = new ArrayList<>();
  private final List<Throwable> failures = new ArrayList<>();
  private final HostLog log = new HostLog();

  @AfterEach
  void restore() {
    log.close();
    Thread.interrupted();
  }

  private CallListener listener(String name) {
    return new CallListener() {
      @Override
      public void callStarted(CallInfo call) {
        heard.add(name + " start");
        calls.add(call);
      }

      @Override
      public void callEnded(CallInfo call, ToolResult result, Throwable failure) {
        heard.add(name + " " + result.verdict());
        calls.add(call);
        failures.add(failure);
      }
    };
  }

  /** Ends a call in each verdict by its own cause, where the rack has one. */
  private static ToolResult cause(Toolrack rack, Verdict verdict) {
    rack.tools().register(orders("orders"));
    ToolView view = rack.view();
    return switch (verdict) {
      case OK -> view.call("orders", "{\"order_id\":\"1\"}");
      case INVALID_ARGUMENTS -> view.call("orders", "{}");
      case UNKNOWN_TOOL -> view.call("other", "{}");
      case LIMIT_EXCEEDED -> view.call("orders", "[".repeat(100));
      case TIMEOUT -> view.withTimeout(Duration.ofNanos(1)).call("orders", "{\"order_id\":\"1\"}");
      case DISABLED -> {
        rack.tools().disable("orders");
        yield view.call("orders", "{}");
      }
      case CANCELLED -> {
        Thread.currentThread().interrupt();
        yield view.call("orders", "{\"order_id\":\"1\"}");
      }
      case FAILED ->
          handledBy(
                  rack,
                  "t",
                  call -> {
                    throw new IOException();
                  })
              .call("t", "{}");
      case PENDING -> {
        rack.tools().replace(orders("orders").toBuilder().requireApproval(true).build());
        yield view.call("orders", "{\"order_id\":\"1\"}");
      }
      case DENIED, UPSTREAM_ERROR ->
          handledBy(rack, "t", call -> ToolResult.error(verdict, "no")).call("t", "{}");
    };
  }

  @ParameterizedTest
  @EnumSource(Verdict.class)
  void eachListenerHearsOneStartAndOneEndWhateverAnotherDoes(Verdict verdict) {
    CallListener broken =
        new CallListener() {
          @Override
          public void callStarted(CallInfo call) {
            Thread.interrupted();
            throw new ToolException(Verdict.DENIED, "from a listener");
          }

          @Override
          public void callEnded(CallInfo call, ToolResult result, Throwable failure) {
            throw new NoClassDefFoundError("from a listener");
          }
        };
    Toolrack rack =
        rackBuilder().listener(listener("a")).listener(broken).listener(listener("b")).build();

    ToolResult result = cause(rack, verdict);

    assertThat(result.verdict()).isEqualTo(verdict);
    assertThat(result.text()).doesNotContain("listener");
    assertThat(heard).containsExactly("a start", "b start", "b " + verdict, "a " + verdict);
    assertThat(calls).containsOnly(calls.get(0));
    assertThat(calls.get(0).executionId()).isEqualTo(result.executionId());
    assertThat(log.text()).contains("a call listener failed");
  }

  @Test
  void aCallThatTheLogHasNoRoomForIsHeardToo() {
    Store memory = Store.inMemory();
    InvocationHandler full =
        (proxy, method, args) ->
            method.getName().equals("awaitLogRoom") ? false : method.invoke(memory, args);
    Store store =
        (Store)
            java.lang.reflect.Proxy.newProxyInstance(
                Store.class.getClassLoader(), new Class<?>[] {Store.class}, full);

    cause(rackBuilder().store(store).listener(listener("a")).build(), Verdict.OK);

    assertThat(heard).containsExactly("a start", "a LIMIT_EXCEEDED");
  }

  @Test
  void aListenerKnowsBothNamesTheTransportsMetadataAndTheParent() {
    Toolrack rack = rackBuilder().listener(listener("a")).build();
    rack.tools().register(echo("inner"));
    rack.toolsets().add("support", "inner", renamed("shown"));
    ToolHandler outer =
        call ->
            rack.view("support")
                .as(call.caller())
                .withMetadata(call.metadata())
                .withParent(call.executionId())
                .call("shown", "{}");

    ToolResult result =
        handledBy(rack, "outer", outer)
            .as(Caller.of("ann"))
            .withMetadata(Map.of("traceparent", "00-1"))
            .call("outer", "{}");

    CallInfo inner = calls.get(1);
    assertThat(inner.calledName()).isEqualTo("shown");
    assertThat(inner.toolName()).contains("inner");
    assertThat(inner.toolset()).contains("support");
    assertThat(inner.caller().id()).isEqualTo("ann");
    assertThat(inner.metadata()).isEqualTo(Map.of("traceparent", "00-1"));
    assertThat(inner.parentId()).contains(result.executionId());
    assertThat(rack.executions().list())
        .extracting(Execution::parentId)
        .containsExactly(Optional.of(result.executionId()), Optional.empty());
  }

  @Test
  void aListenerGetsTheExceptionAndNoSecret() {
    Toolrack rack = rackBuilder().listener(listener("a")).build();
    rack.secrets().put("key", KEY);
    IOException plain = new IOException("plain");
    handledBy(
            rack,
            "plain",
            call -> {
              throw plain;
            })
        .call("plain", "{}");
    handledBy(
            rack,
            "quotes",
            call -> {
              throw new IOException("sent " + KEY);
            })
        .call("quotes", "{}");
    rack.view().call(KEY, "{}");

    assertThat(failures.get(0)).isSameAs(plain);
    assertThat(failures.get(1)).hasMessageContaining("IOException: sent [REDACTED]").hasNoCause();
    assertThat(failures.get(2)).isNull();
    assertThat(calls.get(5).calledName()).isEqualTo("[REDACTED]");
    assertThat(calls.get(5).toolName()).isEmpty();
  }
}
