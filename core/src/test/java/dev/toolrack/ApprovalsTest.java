package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class ApprovalsTest {
  private static final String REFUND = "{\"n\":250}";

  private final Store store = Store.inMemory();
  private final List<String> runs = new CopyOnWriteArrayList<>();
  private final List<Approval> heard = new CopyOnWriteArrayList<>();
  private final AtomicInteger stamp = new AtomicInteger();
  private final Caller ann = Caller.of("ann").with("desk", "7");
  @AutoClose final Toolrack rack = node();
  private final ToolView view = rack.view("support").as(ann);
  private final Approvals approvals = rack.approvals();

  private Toolrack node() {
    Toolrack node =
        Toolrack.builder()
            .store(store)
            .target(new Echoes())
            .limits(Limits.defaults().withMaxPendingCalls(3))
            .interceptor(
                (call, next) -> {
                  if (call.arguments().path("n").asInt() <= 100) {
                    return next.handle(call);
                  }
                  call.requireApproval("Refunds over 100");
                  call.arguments().put("stamp", stamp.incrementAndGet());
                  return next.handle(call).withNote("seen");
                })
            .listener(
                new CallListener() {
                  @Override
                  public void approvalRequested(Approval approval) {
                    heard.add(approval);
                  }

                  @Override
                  public void approvalDecided(Approval approval) {
                    heard.add(approval);
                  }
                })
            .build();
    node.tools().register(refund().build(), this::run);
    node.toolsets()
        .add("support", "refund", ToolOverride.builder().fixedArgument("region", "eu").build());
    return node;
  }

  private static Tool.Builder refund() {
    return Tool.builder("refund").inputSchema(Echoes.tool("a", "").inputSchema());
  }

  private ToolResult run(ToolCall call) {
    runs.add(call.argumentsJson() + call.caller().attributes().get("desk"));
    return ToolResult.of(Map.of("refund", runs.size())).withNote("Paid.");
  }

  private String ask(String arguments) {
    return view.call("refund", arguments).approvalId().orElseThrow();
  }

  @Test
  void aCallWaitsUnderOneIdAndRunsOnceWithWhatTheApproverSaw() {
    assertThat(view.call("refund", "{\"n\":5}").isError()).isFalse();
    runs.clear();
    String id = ask(REFUND);

    assertThat(ask("{ \"n\": \"250\" }")).isEqualTo(id);
    assertThat(approvals.resume(id).verdict()).isEqualTo(Verdict.PENDING);
    assertThat(approvals.list())
        .isEqualTo(heard)
        .singleElement()
        .satisfies(
            one -> {
              assertThat(one.arguments()).isEqualTo("{\"n\":250,\"region\":\"eu\",\"stamp\":1}");
              assertThat(one.caller()).isEqualTo(ann);
              assertThat(one.reason()).isEqualTo("Refunds over 100");
              assertThat(Duration.between(one.requested(), one.expires()))
                  .isEqualTo(Duration.ofHours(24));
            });
    approvals.approve(id, "boss");
    assertThat(runs).isEmpty();

    assertThat(view.call("refund", REFUND).isError()).isFalse();

    assertThat(runs).containsExactly(heard.get(0).arguments() + "7");
    assertThat(rack.executions().verdict(Verdict.OK).list().get(0).decidedBy()).contains("boss");
    assertThat(approvals.list()).isEmpty();
    assertThat(ask(REFUND)).isNotEqualTo(id);
    assertThatThrownBy(() -> approvals.approve(id, "boss"))
        .isInstanceOf(UnknownNameException.class);
  }

  @Test
  void theCallersRepeatGetsTheResultOfTheHostsResumeOnce() {
    String id = ask(REFUND);
    approvals.approve(id, "boss");

    ToolResult resumed = approvals.resume(id);

    assertThat(approvals.resume(id).toJson()).isEqualTo(resumed.toJson());
    assertThat(view.call("refund", REFUND).toJson())
        .isEqualTo(resumed.toJson())
        .contains("Paid.\\nseen");
    assertThat(view.call("refund", REFUND).verdict()).isEqualTo(Verdict.PENDING);
    assertThat(runs).hasSize(1);
    assertThat(rack.executions().verdict(Verdict.OK).list())
        .extracting(Execution::id)
        .containsExactly(resumed.executionId());
  }

  @Test
  void anApprovalServesNoOtherCallerOrArguments() {
    approvals.approve(ask(REFUND), "boss");
    approvals.deny(ask("{\"n\":251}"), "boss", "");

    assertThat(
            Stream.of(
                    view.as(Caller.of("bob").with("desk", "7")),
                    view.as(ann.with("desk", "8")),
                    rack.view().as(ann),
                    rack.tenant("acme").view("support").as(ann))
                .map(other -> other.call("refund", REFUND).verdict()))
        .containsOnly(Verdict.PENDING);

    assertThat(runs).isEmpty();
  }

  @Test
  void aDenialIsToldOnceAndLogged() {
    String id = ask(REFUND);
    approvals.deny(id, "boss", "Too much.");

    assertThatThrownBy(() -> approvals.approve(id, "other")).hasMessageContaining("already denied");
    assertThat(rack.executions().verdict(Verdict.DENIED).list())
        .singleElement()
        .satisfies(call -> assertThat(call.decidedBy()).contains("boss"));
    assertThat(approvals.resume(id).verdict()).isEqualTo(Verdict.DENIED);
    assertThat(view.call("refund", REFUND).text()).contains("denied", "Too much.");
    assertThat(ask(REFUND)).isNotEqualTo(id);
    assertThat(runs).isEmpty();
  }

  @Test
  void aChangedDefinitionOrOverrideOrADayVoidsIt() {
    List<Runnable> changes =
        List.of(
            () -> rack.tools().replace(refund().description("New").build(), this::run),
            () ->
                rack.toolsets()
                    .override(
                        "support",
                        "refund",
                        ToolOverride.builder().fixedArgument("region", "us").build()),
            () ->
                store
                    .listPrivate("approval", "", "", 9)
                    .forEach(
                        one ->
                            store.compareAndSetPrivate(
                                "approval",
                                one.key(),
                                one.version(),
                                one.value(),
                                Instant.now().minusSeconds(1))));
    for (Runnable change : changes) {
      String id = ask(REFUND);
      approvals.approve(id, "boss");
      change.run();

      assertThat(approvals.list()).isEmpty();
      approvals.get(id).ifPresent(gone -> assertThat(approvals.resume(id).text()).contains("void"));
      assertThat(ask(REFUND)).isNotEqualTo(id);
    }
    assertThat(runs).isEmpty();
  }

  @Test
  void aCallersPendingCallsAreBounded() {
    String first = ask("{\"n\":101}");
    ask("{\"n\":102}");
    ask("{\"n\":103}");

    assertThat(view.call("refund", REFUND).verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(ask("{\"n\":101}")).isEqualTo(first);
    assertThat(view.as(Caller.of("bob")).call("refund", REFUND).verdict())
        .isEqualTo(Verdict.PENDING);
    approvals.deny(first, "boss", "");
    assertThat(ask(REFUND)).isNotBlank();
  }

  @Test
  void aToolAnOverrideAndAToolsetCanEachAskForIt() {
    rack.tools()
        .registerAll(
            List.of(
                Echoes.tool("always", "").toBuilder().requireApproval(true).build(),
                Echoes.tool("write", ""),
                Echoes.tool("wipe", "").toBuilder().sideEffect(SideEffect.DESTRUCTIVE).build(),
                Echoes.tool("read", "").toBuilder().sideEffect(SideEffect.READ_ONLY).build()));
    Toolset.Builder set = Toolset.builder("set").add("always", "write", "wipe", "read");
    Supplier<List<String>> waiting =
        () ->
            Stream.of("always", "read", "wipe", "write")
                .filter(
                    tool ->
                        rack.view("set")
                            .as(Caller.of(tool))
                            .withMode(Mode.SEARCH)
                            .call("call_write_tool", Map.of("name", tool))
                            .approvalId()
                            .isPresent())
                .toList();

    rack.toolsets().put(set.build());
    assertThat(waiting.get()).containsExactly("always");
    rack.toolsets()
        .put(
            set.approve(Approve.DESTRUCTIVE)
                .override("read", ToolOverride.builder().requireApproval(true).build())
                .build());
    assertThat(waiting.get()).containsExactly("always", "read", "wipe");
    rack.toolsets().put(set.approve(Approve.WRITES).removeOverride("read").build());
    assertThat(waiting.get()).containsExactly("always", "wipe", "write");
  }

  @Test
  void aCallerDecidesOnlyItsOwnCallsAndOnlyIfTheToolsetAllowsIt() {
    String id = ask(REFUND);
    assertThat(view.callerApprovals()).isEmpty();
    rack.toolsets().configure("support", set -> set.askCaller(true));

    assertThat(view.as(Caller.of("bob")).callerApprovals().orElseThrow().get(id)).isEmpty();
    assertThat(view.callerApprovals().orElseThrow().approve(id, "ann").arguments())
        .doesNotContain("region");
  }

  @Test
  void aReplacementThatLosesApprovalIsARisk() {
    Tool pay = Echoes.tool("pay", "");
    rack.connectors()
        .register(
            Connector.of("api", "API", List.of(pay.toBuilder().requireApproval(true).build())));

    assertThatThrownBy(() -> rack.connectors().register(Connector.of("api", "API", List.of(pay))))
        .isInstanceOf(RiskException.class);
  }

  @Test
  void resumesAndRepeatsOnTwoNodesAtOnceRunItOnce() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try (Toolrack second = node()) {
      for (int round = 1; round <= 10; round++) {
        String arguments = "{\"n\":" + (200 + round) + "}";
        String id = ask(arguments);
        second.approvals().approve(id, "boss");
        List<Callable<ToolResult>> racers =
            List.of(
                () -> approvals.resume(id),
                () -> second.approvals().resume(id),
                () -> second.view("support").as(ann).call("refund", arguments));

        for (Future<ToolResult> result : threads.invokeAll(racers)) {
          assertThat(result.get().json().orElseThrow().path("refund").asInt()).isEqualTo(round);
        }
        assertThat(runs).hasSize(round);
      }
    } finally {
      threads.shutdownNow();
    }
  }
}
