package dev.toolrack.sandbox;

import static dev.toolrack.sandbox.PuppetHost.LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class SandboxTest {
  private final Logger logger = Logger.getLogger("dev.toolrack");
  private final List<LogRecord> logged = new CopyOnWriteArrayList<>();
  private final Handler collector =
      new Handler() {
        @Override
        public void publish(LogRecord record) {
          logged.add(record);
        }

        @Override
        public void flush() {}

        @Override
        public void close() {}
      };

  private Path signal;
  private PuppetHost host;

  @BeforeEach
  void collectTheLog(@TempDir Path folder) {
    signal = folder.resolve("holding");
    logger.setUseParentHandlers(false);
    logger.addHandler(collector);
  }

  @AfterEach
  void closingLeavesNothingBehind() {
    if (host != null) {
      host.rack().close();
    }
    assertThat(workers()).isEmpty();
    await(() -> poolThreads() == 0);
    logger.removeHandler(collector);
    logger.setUseParentHandlers(true);
  }

  @Test
  void nothingStartsUntilAScriptNeedsIt() {
    host = new PuppetHost(0, 4, LONG, LONG);
    assertThat(poolThreads()).isZero();
    assertThat(workers()).isEmpty();

    Supplier<ToolResult> pid = host.script("pid");
    assertThat(List.of(pidOf(pid.get()), pidOf(pid.get()))).hasSameElementsAs(workers());
    assertThat(workers()).hasSize(1);
  }

  @Test
  void concurrentCallsShareABoundedPool() {
    host = new PuppetHost(0, 2, LONG, LONG);
    Supplier<ToolResult> pid = host.script("pid");
    List<Call> calls = Stream.generate(() -> new Call(pid)).limit(40).toList();
    assertThat(calls.stream().map(call -> pidOf(call.result())).distinct()).hasSizeBetween(1, 2);
  }

  @Test
  void busyWorkerDoesNotHoldUpOtherScripts() throws IOException {
    host = new PuppetHost(0, 2, Duration.ZERO, LONG);
    Call held = hold();
    long other = pidOf(host.script("pid").get());
    Files.delete(signal);
    assertThat(pidOf(held.result())).isNotEqualTo(other);
  }

  @Test
  void waitForABusyPoolIsBounded() throws IOException {
    host = new PuppetHost(0, 1, Duration.ofMillis(50), LONG);
    Supplier<ToolResult> pid = host.script("pid");
    Call held = hold();
    ToolResult refused = pid.get();
    assertThat(refused.verdict()).isEqualTo(Verdict.LIMIT_EXCEEDED);
    assertThat(refused.text()).contains("Too many scripts");

    Files.delete(signal);
    assertThat(pidOf(held.result())).isEqualTo(pidOf(pid.get()));
  }

  @Test
  void queueingAndPreparingASessionDoNotCountAgainstTheTimeLimit() throws Exception {
    host = new PuppetHost(0, 1, LONG, LONG);
    Duration limit = Duration.ofSeconds(2);
    Supplier<ToolResult> pid = host.script("pid", limit);
    Call held = hold();
    Call queued = new Call(pid).onceWaiting();
    Thread.sleep(limit.toMillis() + 100);
    Files.delete(signal);
    long worker = pidOf(held.result());
    assertThat(pidOf(queued.result())).isEqualTo(worker);

    host.script("dawdle").get();
    assertThat(pidOf(pid.get())).isEqualTo(worker);
  }

  @Test
  void workerThatTimesOutIsReplacedInTheBackgroundAndItsOutputKept() {
    host = new PuppetHost(0, 1, LONG, LONG);
    long first = pidOf(host.script("pid").get());
    ToolResult result = host.script("hold " + signal, Duration.ofSeconds(2)).get();
    assertThat(result.verdict()).isEqualTo(Verdict.TIMEOUT);
    assertThat(result.diagnostics()).isEqualTo("holding");
    assertThat(workers()).doesNotContain(first);
    await(() -> workers().size() == 1);
  }

  @Test
  void callersDeadlineEndsItsWaitAndItsScript() throws IOException {
    host = new PuppetHost(0, 1, LONG, LONG);
    Call held = hold();
    ToolView hurried = host.rack().view().withTimeout(Duration.ofMillis(200));
    String holder = hurried.list().get(0).name();
    assertThat(hurried.call(holder, "{}").verdict()).isEqualTo(Verdict.TIMEOUT);

    Files.delete(signal);
    assertThat(held.result().verdict()).isEqualTo(Verdict.OK);
    assertThat(hurried.call(holder, "{}").verdict()).isEqualTo(Verdict.TIMEOUT);
  }

  @Test
  void interruptingTheCallerStopsTheScript() {
    host = new PuppetHost(0, 1, LONG, LONG);
    Call held = hold();
    List<Long> busy = workers();
    held.thread.interrupt();
    assertThat(held.result().verdict()).isEqualTo(Verdict.CANCELLED);
    assertThat(workers()).doesNotContainAnyElementsOf(busy);
    assertThat(pidOf(host.script("pid").get())).isNotIn(busy);
  }

  @Test
  void interruptingAQueuedCallerHarmsNoWorker() throws IOException {
    host = new PuppetHost(0, 1, LONG, LONG);
    Supplier<ToolResult> pid = host.script("pid");
    Call held = hold();
    Call queued = new Call(pid).onceWaiting();
    queued.thread.interrupt();
    assertThat(queued.result().verdict()).isEqualTo(Verdict.CANCELLED);

    Files.delete(signal);
    assertThat(pidOf(held.result())).isEqualTo(pidOf(pid.get()));
  }

  @Test
  void closingCancelsRunningAndQueuedCalls() {
    host = new PuppetHost(0, 1, LONG, LONG);
    Supplier<ToolResult> pid = host.script("pid");
    Call held = hold();
    Call queued = new Call(pid).onceWaiting();
    host.close();
    assertThat(workers()).isEmpty();
    assertThat(held.result().verdict()).isEqualTo(Verdict.CANCELLED);
    assertThat(queued.result().verdict()).isEqualTo(Verdict.CANCELLED);
  }

  @Test
  void closingEndsWorkersThatAreStillStarting() {
    host = new PuppetHost(3, 3, LONG, LONG);
    host.close();
    assertThat(workers()).isEmpty();
    assertThat(logged).isEmpty();
  }

  @Test
  void idleWorkersRetireDownToTheMinimum() throws IOException {
    host = new PuppetHost(1, 2, LONG, Duration.ofMillis(100));
    await(() -> workers().size() == 1);
    Call held = hold();
    long second = pidOf(host.script("pid").get());
    await(() -> !workers().contains(second));

    Files.delete(signal);
    long first = pidOf(held.result());
    for (int tick = 0; tick < 40; tick++) {
      Puppet.pause();
      assertThat(workers()).containsExactly(first);
    }
  }

  @Test
  void idleWorkerThatIsKilledIsReplaced() {
    host = new PuppetHost(0, 1, LONG, LONG);
    Supplier<ToolResult> pid = host.script("pid");
    long first = pidOf(pid.get());
    ProcessHandle.of(first).orElseThrow().destroyForcibly();
    await(() -> workers().stream().anyMatch(worker -> worker != first));
    assertThat(List.of(pidOf(pid.get()))).isEqualTo(workers()).doesNotContain(first);
  }

  @Test
  void requestThatNeverReachedItsWorkerGoesToAnother() {
    host = new PuppetHost(0, 1, LONG, LONG);
    Supplier<ToolResult> pid = host.script("pid");
    long deaf = pidOf(host.script("deafen").get());
    assertThat(pidOf(pid.get())).isNotEqualTo(deaf);
  }

  @Test
  void workerWhoseHeapStaysCrowdedIsReplacedWithoutFailingACall() {
    host = new PuppetHost(0, 1, LONG, LONG);
    Supplier<ToolResult> hoard = host.script("hoard");
    assertThat(pidOf(hoard.get())).isNotEqualTo(pidOf(hoard.get()));
  }

  @Test
  void crashIsExplainedToTheHostAndNotToTheModel() {
    host = new PuppetHost(0, 1, LONG, LONG);
    ToolResult result = host.script("crash").get();
    assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(result.text()).doesNotContain("broken interpreter");
    assertThat(logText()).contains("broken interpreter");
    assertThat(host.script("pid").get().verdict()).isEqualTo(Verdict.OK);
  }

  @Test
  void oversizedFrameIsRefusedBeforeItIsRead() {
    host = new PuppetHost(0, 1, LONG, LONG);
    assertThat(host.script("garble").get().verdict()).isEqualTo(Verdict.FAILED);
    assertThat(logText()).contains("frame claims");
    assertThat(host.script("pid").get().verdict()).isEqualTo(Verdict.OK);
  }

  @Test
  void workerInheritsOnlyTheLocale() {
    host = new PuppetHost(0, 1, LONG, LONG);
    assertThat(System.getenv()).containsKey("PATH");
    assertThat(host.script("environment").get().diagnostics()).doesNotContain("PATH");
  }

  @Test
  void poolThatCannotStartSaysWhyBacksOffAndRecovers() throws IOException {
    Path blocker = Files.createFile(Puppet.startBlocker(ProcessHandle.current().pid()));
    try {
      host = new PuppetHost(0, 1, LONG, LONG);
      assertThatExceptionOfType(UncheckedIOException.class)
          .isThrownBy(() -> host.script("pid"))
          .withMessageContaining("told not to start");
      await(() -> logged.size() >= 3);
      assertThat(Duration.between(logged.get(1).getInstant(), logged.get(2).getInstant()))
          .isGreaterThan(Duration.ofMillis(400));
    } finally {
      Files.delete(blocker);
    }
    await(this::registers);
    assertThat(host.script("pid").get().verdict()).isEqualTo(Verdict.OK);
  }

  @Test
  void busyWorkerEndsWhenItsHostIsKilled() throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    Process doomed =
        new ProcessBuilder(java, "-cp", classPath, PuppetHost.class.getName(), "hold " + signal)
            .start();
    List<ProcessHandle> orphans = new ArrayList<>();
    try {
      await(() -> Files.exists(signal));
      orphans.addAll(doomed.children().toList());
      assertThat(orphans).hasSize(1);
      doomed.destroyForcibly();
      // An orphan that has ended but was not reaped counts as alive, yet has no command.
      await(() -> orphans.get(0).info().command().isEmpty());
    } finally {
      doomed.destroyForcibly().waitFor();
      orphans.forEach(ProcessHandle::destroyForcibly);
    }
  }

  private boolean registers() {
    try {
      host.script("pid");
      return true;
    } catch (UncheckedIOException e) {
      return false;
    }
  }

  /** Starts a script that keeps its worker until the signal file is deleted. */
  private Call hold() {
    Call call = new Call(host.script("hold " + signal));
    await(() -> Files.exists(signal));
    return call;
  }

  private String logText() {
    StringBuilder text = new StringBuilder();
    logged.forEach(record -> text.append(new SimpleFormatter().format(record)));
    return text.toString();
  }

  private static long pidOf(ToolResult result) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.OK);
    return Long.parseLong(result.text());
  }

  private static List<Long> workers() {
    return ProcessHandle.current().children().map(ProcessHandle::pid).toList();
  }

  private static long poolThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("toolrack-puppet"))
        .count();
  }

  private static void await(BooleanSupplier condition) {
    long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("time left to wait").isPositive();
      Puppet.pause();
    }
  }

  /** A call on a thread of its own. */
  private static final class Call {
    private final CompletableFuture<ToolResult> result = new CompletableFuture<>();
    private final Thread thread;

    Call(Supplier<ToolResult> script) {
      thread = new Thread(() -> result.completeAsync(script, Runnable::run));
      thread.start();
    }

    Call onceWaiting() {
      await(() -> thread.getState() == Thread.State.TIMED_WAITING);
      return this;
    }

    ToolResult result() {
      return result.join();
    }
  }
}
