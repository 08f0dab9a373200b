package dev.toolrack.js;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Approve;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Mode;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Scripts that call tools, in workers and in process. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ToolCallsContract {
  private final List<String> written = new CopyOnWriteArrayList<>();
  private final CyclicBarrier together = new CyclicBarrier(3);
  private final AtomicInteger running = new AtomicInteger();
  private final AtomicInteger mostAtOnce = new AtomicInteger();
  private Toolrack rack;

  abstract JavaScriptTarget.Builder target();

  @BeforeAll
  void open() {
    rack =
        Toolrack.builder()
            .target(target().maxWorkers(1).timeout(Duration.ofSeconds(30)).build())
            .build();
    rack.secrets().put("key", "sk-4f9c2b7e81d6");
    java("echo", SideEffect.READ_ONLY, call -> ToolResult.of(call.arguments()));
    java("hidden", SideEffect.READ_ONLY, call -> ToolResult.text("found"));
    java(
        "leak",
        SideEffect.READ_ONLY,
        call -> ToolResult.text(call.caller().id() + " " + call.secret("key")));
    java("write", SideEffect.DESTRUCTIVE, call -> ToolResult.of(written.add(call.argumentsJson())));
    java("meet", SideEffect.READ_ONLY, call -> ToolResult.of(together.await(20, TimeUnit.SECONDS)));
    java(
        "slow",
        SideEffect.READ_ONLY,
        call -> {
          mostAtOnce.accumulateAndGet(running.incrementAndGet(), Math::max);
          Thread.sleep(call.arguments().path("n").asLong());
          return ToolResult.of(running.decrementAndGet());
        });
    java(
        "list",
        SideEffect.READ_ONLY,
        call -> {
          int page = call.arguments().path("n").asInt(1);
          ToolResult result = ToolResult.of(List.of(page));
          return page < 3 ? result.withNextPage(call.clientArguments().put("n", page + 1)) : result;
        });
    rack.toolsets().add("agent", "leak", "write", "meet", "slow", "list");
    rack.toolsets()
        .add(
            "agent",
            "echo",
            ToolOverride.builder().name("say").fixedArgument("region", "eu").build());
    rack.toolsets().configure("agent", set -> set.mode(Mode.CODE));
  }

  @AfterAll
  void close() {
    rack.close();
  }

  private void java(String name, SideEffect effect, ToolHandler handler) {
    InputSchema schema =
        InputSchema.fromJson(
            "{\"type\": \"object\", \"properties\": {\"n\": {\"type\": \"integer\"}, \"region\":"
                + " {}}}");
    rack.tools()
        .register(Tool.builder(name).inputSchema(schema).sideEffect(effect).build(), handler);
  }

  private void script(String name, String code, String... tools) {
    rack.tools()
        .putAll(
            List.of(
                Tool.builder(name)
                    .target(
                        "javascript",
                        Map.of("code", code, "tools", List.of(tools), "timeoutMs", 2000))
                    .build()));
  }

  private ToolResult run(String code) {
    return rack.view("agent").as(Caller.of("ann")).call("run_code", Map.of("code", code));
  }

  @Test
  void aModelsScriptHasTheWebGlobalsBeforeAndAfterACall() {
    String code =
        "const { q } = await tools.say({q: btoa('hi')}); return new URL('a:b?' + atob(q));";
    assertThat(run(code).text()).isEqualTo("\"a:b?hi\"");
  }

  @Test
  void aCallKeepsItsCallerGuardsAndDigitsAndIsLoggedWithItsParent() {
    ToolResult result =
        run(
            "return [await tools.say({n: 12345678901234567890n, region: 'us'}), await"
                + " tools.leak()];");

    assertThat(result.text())
        .isEqualTo("[{\"n\":12345678901234567890,\"region\":\"eu\"},\"ann [REDACTED]\"]");
    assertThat(rack.executions().list())
        .filteredOn(call -> call.parentId().equals(Optional.of(result.executionId())))
        .extracting(Execution::tool)
        .containsExactly("leak", "echo");
  }

  @ParameterizedTest
  @CsvSource({
    "hidden(), UNKNOWN_TOOL",
    "echo(), UNKNOWN_TOOL",
    "run_code({code: ''}), UNKNOWN_TOOL",
    "say({n: 'x'}), INVALID_ARGUMENTS"
  })
  void aRefusalIsAnErrorWithAVerdict(String call, String verdict) {
    assertThat(
            run("try { await tools."
                    + call
                    + "; } catch (e) { return e instanceof Error && e.verdict; }")
                .text())
        .isEqualTo('"' + verdict + '"');
  }

  @Test
  void pagesAreFollowedAndUnreadOnesAreNamed() {
    assertThat(
            run("const all = []; for await (const page of tools.list.pages({})) all.push(...page);"
                    + " return all;")
                .text())
        .isEqualTo("[1,2,3]");
    assertThat(run("return tools.list({});").text())
        .isEqualTo("[1]\nThere are more results of list than the script has read.");
  }

  @Test
  void callsRunSideBySideUpToABound() {
    assertThat(run("return (await Promise.all([1, 2, 3].map(() => tools.meet()))).sort();").text())
        .isEqualTo("[0,1,2]");
    assertThat(
            run("await Promise.all(Array.from({length: 30}, () => tools.slow({n: 30})));")
                .verdict())
        .isEqualTo(Verdict.OK);
    assertThat(mostAtOnce.get()).isBetween(1, 8);
  }

  @Test
  void aScriptThatFailsStillReportsItsWrites() {
    ToolResult result =
        run("await tools.write({n: 1}); console.log('so far');\nawait tools.write({n: 'x'});");

    assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(result.text())
        .contains("on line 2", "INVALID_ARGUMENTS", "Printed:\nso far")
        .endsWith("Writes made:\n- write {\"n\":1}: OK");
  }

  @Test
  void aCallThatIsNotAwaitedIsStillMade() {
    assertThat(run("tools.write({n: 2}); return 1;").metadata().at("/writes/0/verdict").asText())
        .isEqualTo("OK");
    assertThat(written).contains("{\"n\":2}");
  }

  @Test
  void aScriptThatCallsWithoutEndIsStopped() {
    ToolResult result = run("for (;;) try { await tools.say(); } catch {}");

    assertThat(result)
        .hasToString("LIMIT_EXCEEDED: The script was stopped at its limit of 200 calls.");
    assertThat(run("return 1;").text()).isEqualTo("1");
  }

  @Test
  void theCallersDeadlineEndsAWait() {
    run("return 1;");

    ToolResult result =
        rack.view("agent")
            .withTimeout(Duration.ofSeconds(1))
            .call("run_code", Map.of("code", "await tools.slow({n: 60000});"));

    assertThat(result.verdict()).isEqualTo(Verdict.TIMEOUT);
    running.set(0);
  }

  @Test
  void waitingIsNotScriptTimeButWorkBetweenCallsIs() {
    script("patient", "return tools.slow({n: 2400});", "slow");
    script(
        "busy",
        "for (;;) { const end = Date.now() + 400; while (Date.now() < end); await tools.echo(); }",
        "echo");

    assertThat(rack.view().call("patient", "{}").verdict()).isEqualTo(Verdict.OK);
    assertThat(rack.view().call("busy", "{}"))
        .hasToString("TIMEOUT: The script was stopped at its limit of 2000 ms.");
  }

  @Test
  void aStoredScriptCallsOnlyWhatItNamesWithinItsToolset() {
    script(
        "both",
        "const got = []; for (const name of ['echo', 'hidden', 'leak']) got.push(await"
            + " tools[name]().catch(e => e.verdict)); return got;",
        "echo",
        "hidden");
    script("pure", "return typeof tools;");
    rack.toolsets().add("agent", "both", "pure");
    ToolView view = rack.view("agent").withMode(Mode.LIST);

    assertThat(view.call("both", "{}").text())
        .isEqualTo("[{\"region\":\"eu\"},\"UNKNOWN_TOOL\",\"DENIED\"]");
    assertThat(view.call("pure", "{}").text()).isEqualTo("\"undefined\"");
  }

  @Test
  void aStoredScriptHasTheStrongestSideEffectOfWhatItReaches() {
    script("outer", "return tools.middle();", "middle");
    script("middle", "return tools.write({n: 3});", "echo");
    assertThat(rack.view().get("outer").orElseThrow().sideEffect()).isEqualTo(SideEffect.READ_ONLY);

    script("middle", "return tools.write({n: 3});", "echo", "write");

    assertThat(rack.view().get("outer").orElseThrow().sideEffect())
        .isEqualTo(SideEffect.DESTRUCTIVE);
    assertThat(rack.view().call("outer", "{}").text())
        .isEqualTo("true\nWrites made:\n- write {\"n\":3}: OK");
  }

  @Test
  @Tag("slow")
  void nestedScriptsNeedNoSecondTurnAndEndAtADepth() {
    script("again", "return Promise.all([tools.again(), tools.again()]).then(() => 1);", "again");

    assertThat(rack.view().call("again", "{}").text()).contains("4 levels deep");
  }

  @Test
  void aSyntaxErrorNamesItsLine() {
    assertThat(run("const a = 1;\nreturn a +;").text())
        .startsWith("The script has a syntax error on line 2");
  }

  @Test
  void aFailureThatNothingAwaitsFailsTheScript() {
    assertThat(run("['x'].forEach(async n => { await tools.write({n}); }); return 'done';"))
        .asString()
        .startsWith("FAILED")
        .contains("INVALID_ARGUMENTS");
    assertThat(run("(async () => { await tools.write({n: 4}); null.x; })(); return 'done';"))
        .asString()
        .startsWith("FAILED")
        .contains("TypeError", "Writes made");
    assertThat(
            run("return (await Promise.allSettled([tools.write({n: 'x'}), tools.say()])).map(r => r.status);")
                .text())
        .isEqualTo("[\"rejected\",\"fulfilled\"]");
  }

  @Test
  void eachWriteIsListedOnceAndManyAreCounted() {
    script("fails", "await tools.write({n: 5}); throw new Error('late');", "write");
    rack.toolsets().add("agent", "fails");

    assertThat(run("await tools.fails();").text()).containsOnlyOnce("- write");
    assertThat(run("for (let n = 0; n < 25; n++) await tools.write({n});").text())
        .endsWith("- and 5 more of write: OK");
  }

  @Test
  void aScriptStopsAtACallThatNeedsApprovalAndSaysWhatItHadDone() {
    rack.toolsets()
        .put(
            Toolset.builder("careful")
                .add("write", "echo")
                .mode(Mode.CODE)
                .override("echo", ToolOverride.builder().requireApproval(true).build())
                .build());
    ToolView view = rack.view("careful");
    written.clear();

    ToolResult stopped =
        view.call(
            "run_code",
            Map.of(
                "code",
                "await tools.write({n: 1}); try { await tools.echo({n: 2}) } catch (e) {} await tools.write({n: 3})"));

    assertThat(stopped.text())
        .contains("stopped at its call of echo", "Writes made:\n- write {\"n\":1}: OK");
    assertThat(written).containsExactly("{\"n\":1}");
    rack.approvals().approve(stopped.approvalId().orElseThrow(), "boss");
    assertThat(view.call("run_code", Map.of("code", "return (await tools.echo({n: 2})).n")).text())
        .isEqualTo("2");
  }

  @Test
  void aCallThatWaitsIsNamedEvenIfTheScriptDidNotAwaitIt() {
    rack.toolsets()
        .put(
            Toolset.builder("hasty")
                .add("write", "echo")
                .mode(Mode.CODE)
                .approve(Approve.WRITES)
                .build());

    written.clear();

    ToolResult result =
        rack.view("hasty")
            .call(
                "run_code",
                Map.of("code", "tools.write({n: 9}); await tools.echo({}); return 'done'"));

    assertThat(result.text()).contains("needs a person's approval");
    assertThat(written).isEmpty();
  }
}
