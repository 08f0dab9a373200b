package dev.toolrack.sandbox;

import static dev.toolrack.sandbox.PuppetHost.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.Limits;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** How callers share the workers and the memory for results, wherever scripts run. */
@Tag("slow")
class SharingTest {
  enum Where {
    WORKERS,
    THREADS
  }

  private final CountDownLatch memoryFreed = new CountDownLatch(1);

  /** Has a file for each script that is waiting, and that script ends when its file is deleted. */
  @TempDir File signals;

  private PuppetHost host;

  @AfterEach
  void close() throws IOException {
    Files.deleteIfExists(Puppet.sessionBlocker());
    memoryFreed.countDown();
    host.rack().close();
    await(
        () -> {
          // Nothing can cancel a puppet in this process, so this lets it end.
          Stream.of(signals.listFiles()).forEach(File::delete);
          return Thread.getAllStackTraces().keySet().stream()
              .noneMatch(thread -> thread.getName().startsWith("toolrack-puppet"));
        });
  }

  private void open(Where where, int maxWorkers, Duration maxWait) {
    SandboxSettings settings =
        new SandboxSettings(LONG, LONG, 64, 0, maxWorkers, maxWait, LONG, null);
    host =
        new PuppetHost(
            where == Where.WORKERS
                ? Sandbox.open(Puppet.LANGUAGE, settings)
                : Sandbox.inProcess("puppet", Puppet::new, settings),
            Limits.defaults().withMaxHeldResultBytes(1000));
    register("wait", "wait " + signals, LONG);
    register("long", "long", LONG);
    register("quick", "environment", LONG);
  }

  @ParameterizedTest
  @EnumSource
  void oneCallerLeavesTheLastWorkerToOthersAndToTheHost(Where where) throws Exception {
    open(where, 3, LONG);
    new Call("a", "wait");
    new Call("a", "wait");
    await(() -> running() == 2);
    for (int i = 0; i < 14; i++) {
      new Call("a", "wait").onceWaitingIn(ScriptQueue.class);
    }

    assertThat(new Call("b", "quick").get().verdict()).isEqualTo(Verdict.OK);
    register("another", "environment", LONG);
    assertThat(running()).isEqualTo(2);
    assertThat(ProcessHandle.current().children()).hasSizeLessThanOrEqualTo(3);
  }

  @ParameterizedTest
  @EnumSource
  void aFreeWorkerGoesToTheCallerThatHoldsTheFewest(Where where) throws Exception {
    for (int workers : List.of(1, 2)) {
      open(where, workers, LONG);
      for (int i = 0; i < workers; i++) {
        new Call("a", "wait");
      }
      await(() -> running() == workers);
      new Call("a", "wait").onceWaitingIn(ScriptQueue.class);
      Call late = new Call("b", "quick").onceWaitingIn(ScriptQueue.class);

      assertThat(signals.listFiles()[0].delete()).isTrue();

      assertThat(late.get().verdict()).isEqualTo(Verdict.OK);
      close();
    }
  }

  @ParameterizedTest
  @EnumSource
  void aCallerAtItsShareIsToldSo(Where where) throws Exception {
    open(where, 3, Duration.ZERO);
    new Call("a", "wait");
    new Call("a", "wait");
    await(() -> running() == 2);

    await(() -> call("a", "quick").text().contains("limit is 3, with one kept for other callers"));
  }

  @ParameterizedTest
  @EnumSource
  void aSlowStartIsNotBlamedOnScripts(Where where) throws Exception {
    open(where, 1, Duration.ofMillis(50));
    Files.createFile(Puppet.sessionBlocker());
    // A worker that was ready earlier is not held up, and so must be replaced.
    ProcessHandle.current().children().forEach(SharingTest::killAndWait);
    Call first = new Call("a", "quick").onceWaitingIn(CompletableFuture.class);

    ToolResult refused = call("b", "quick");

    assertThat(refused.verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(refused.text()).contains("still starting").doesNotContain("Too many");
    Files.delete(Puppet.sessionBlocker());
    assertThat(first.get().verdict()).isEqualTo(Verdict.OK);
  }

  @ParameterizedTest
  @EnumSource
  void aLargeResultWaitsForMemoryOffTheScriptsClock(Where where) throws Exception {
    open(where, 1, LONG);
    Duration limit = Duration.ofSeconds(2);
    register("timed", "long", limit);
    takeAllTheMemory();
    Call waiting = new Call("a", "timed").onceWaitingIn(Requester.class);
    Thread.sleep(limit.toMillis() + 400);

    memoryFreed.countDown();

    assertThat(waiting.get().text()).hasSize(Puppet.LONG_RESULT_CHARS + 2);
  }

  @ParameterizedTest
  @EnumSource
  void aResultWithNoMemoryIsRefusedAndNeverReachesTheNextCall(Where where) throws Exception {
    open(where, 1, Duration.ofMillis(50));
    takeAllTheMemory();

    ToolResult refused = call("a", "long");

    assertThat(refused.verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(refused.text()).contains("no memory");
    assertThat(refused.diagnostics()).isEqualTo("made");
    assertThat(call("a", "quick").text()).matches("\\d+");
  }

  private void takeAllTheMemory() throws InterruptedException {
    CountDownLatch taken = new CountDownLatch(1);
    host.rack()
        .tools()
        .register(
            Tool.builder("hog").build(),
            call -> {
              call.reserve(1 << 20, Duration.ZERO);
              taken.countDown();
              memoryFreed.await();
              return ToolResult.of(null);
            });
    new Call("hog", "hog");
    taken.await();
  }

  private void register(String name, String code, Duration timeout) {
    Map<String, ?> script = Map.of("code", code, "timeoutMs", timeout.toMillis());
    host.rack().tools().register(Tool.builder(name).target(host.type(), script).build());
  }

  private ToolResult call(String caller, String tool) {
    return host.rack().view().as(Caller.of(caller)).call(tool, "{}");
  }

  private int running() {
    return signals.list().length;
  }

  private static void killAndWait(ProcessHandle worker) {
    worker.destroyForcibly();
    await(() -> !worker.isAlive());
  }

  private static void await(BooleanSupplier condition) {
    for (int tick = 0; !condition.getAsBoolean(); tick++) {
      assertThat(tick).as("ticks waited").isLessThan(6000);
      Puppet.pause();
    }
  }

  /** A call on a thread of its own. */
  private final class Call extends FutureTask<ToolResult> {
    private final Thread thread = new Thread(this);

    Call(String caller, String tool) {
      super(() -> call(caller, tool));
      thread.start();
    }

    Call onceWaitingIn(Class<?> place) {
      await(
          () ->
              thread.getState() == Thread.State.TIMED_WAITING
                  && Stream.of(thread.getStackTrace())
                      .anyMatch(at -> at.getClassName().equals(place.getName())));
      return this;
    }
  }
}
