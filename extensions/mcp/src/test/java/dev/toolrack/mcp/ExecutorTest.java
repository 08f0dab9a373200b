package dev.toolrack.mcp;

import static dev.toolrack.mcp.StdioRig.await;
import static dev.toolrack.mcp.StdioRig.call;
import static dev.toolrack.mcp.StdioRig.cancel;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The threads that calls run on: the default ones, and a host's. */
@Timeout(120)
class ExecutorTest {
  private static void assertBusy(JsonNode answer) {
    assertThat(answer.at("/error/code").asInt()).isEqualTo(-31000);
    assertThat(answer.at("/error/message").asText()).contains("no thread free", "Nothing was run");
  }

  @Test
  void byDefaultACallHasAVirtualThreadIfTheJdkDoesAndInheritsNoThreadLocal() throws Exception {
    InheritableThreadLocal<String> identity = new InheritableThreadLocal<>();
    identity.set("ann");
    CompletableFuture<Thread> ranOn = new CompletableFuture<>();
    try (StdioRig rig = new StdioRig()) {
      rig.rack
          .tools()
          .register(
              Tool.builder("who").build(),
              call -> {
                ranOn.complete(Thread.currentThread());
                return ToolResult.text(String.valueOf(identity.get()));
              });
      assertThat(rig.ask(call(1, "who", "{}")).at("/result/content/0/text").asText())
          .isEqualTo("null");
    } finally {
      identity.remove();
    }
    Thread thread = ranOn.get();
    assertThat(thread.getName()).startsWith("toolrack-mcp-");
    assertThat(thread.isDaemon()).isTrue();
    if (Runtime.version().feature() >= 21) {
      assertThat(Thread.class.getMethod("isVirtual").invoke(thread)).isEqualTo(true);
    } else {
      assertThat(thread).isExactlyInstanceOf(Thread.class);
    }
  }

  @Test
  void aHostsExecutorRunsTheCallsAndOutlivesTheServer() throws Exception {
    ExecutorService pool = Executors.newSingleThreadExecutor(task -> new Thread(task, "hosts"));
    try {
      try (StdioRig rig = new StdioRig(McpSettings.builder().executor(pool))) {
        rig.rack
            .tools()
            .register(
                Tool.builder("where").build(),
                call -> ToolResult.text(Thread.currentThread().getName()));
        assertThat(rig.ask(call(1, "where", "{}")).at("/result/content/0/text").asText())
            .isEqualTo("hosts");
      }
      assertThat(pool.isShutdown()).isFalse();
    } finally {
      pool.shutdown();
    }
  }

  static Stream<Executor> refusals() {
    return Stream.of(
        task -> {
          throw new RejectedExecutionException();
        },
        task -> {
          throw new OutOfMemoryError("thrown by a test");
        },
        Runnable::run);
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRefusalIsABusyAnswerThatKeepsNoPlaceIdOrMemory(Executor refusing) throws Exception {
    AtomicReference<Executor> executor = new AtomicReference<>(refusing);
    String large = call(1, "echo", "{'a':'" + "y".repeat(250_000) + "'}");
    try (StdioRig rig =
        new StdioRig(
            McpSettings.builder()
                .maxCalls(1)
                .maxHeldBodyBytes(400_000)
                .executor(task -> executor.get().execute(task)))) {
      assertBusy(rig.ask(large));
      assertBusy(rig.ask(large));
      assertThat(rig.rack.executions().list()).isEmpty();
      executor.set(task -> new Thread(task).start());
      assertThat(rig.ask(large).at("/result/isError").asBoolean(true)).isFalse();
    }
  }

  @Test
  void aTaskThatWasQueuedAndThenRejectedNeverRuns() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    Executor failing =
        task -> {
          queue.add(task);
          throw new RejectedExecutionException();
        };
    try (StdioRig rig = new StdioRig(McpSettings.builder().executor(failing))) {
      assertBusy(rig.ask(call(1, "echo", "{}")));
      queue.take().run();
      rig.assertQuiet();
      assertThat(rig.rack.executions().list()).isEmpty();
    }
  }

  @Test
  void aCallThatIsCancelledInTheQueueRunsNoTool() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    try (StdioRig rig = new StdioRig(McpSettings.builder().executor(queue::add))) {
      rig.send(call(1, "wait", "{}"));
      rig.send(cancel(1));
      rig.assertQuiet();
      queue.take().run();
      assertThat(Thread.interrupted()).isFalse();
      assertThat(rig.started.availablePermits()).isZero();
      assertThat(rig.rack.executions().verdict(Verdict.CANCELLED).list()).hasSize(1);
    }
  }

  /** The JDK's pools clear an interruption between tasks, so this test runs the tasks itself. */
  @Test
  void cancellingInterruptsTheCallAndNotTheNextTaskOfItsThread() throws Exception {
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    try (StdioRig rig = new StdioRig(McpSettings.builder().executor(queue::add))) {
      FutureTask<Boolean> leftInterrupted =
          new FutureTask<>(
              () -> {
                queue.take().run();
                return Thread.interrupted();
              });
      new Thread(leftInterrupted).start();
      rig.send(call(1, "wait", "{}"));
      await(rig.started, 1);
      rig.send(cancel(1));
      await(rig.interrupted, 1);
      assertThat(leftInterrupted.get()).isFalse();
    }
  }

  /** Before JDK 24, a virtual thread that waits while it holds a monitor pins its carrier. */
  @Test
  void aCallHoldsNoMonitorWhileItIsInTheTransport() throws Exception {
    List<Integer> monitors = new CopyOnWriteArrayList<>();
    BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    try (Toolrack rack = Toolrack.builder().build();
        McpEndpoint endpoint =
            McpEndpoint.create(McpSettings.builder().executor(queue::add).build())) {
      rack.tools()
          .register(
              Tool.builder("busy").build(),
              call -> {
                call.progress(Progress.of(1));
                rack.tools().disable("busy");
                return ToolResult.text("done");
              });
      String request =
          StdioRig.request(1, "tools/call", "'name':'busy','_meta':{'progressToken':1}");
      endpoint.handle(rack.view(), new byte[0], new MonitorCounter("GET", monitors));
      endpoint.handle(
          rack.view(),
          request.replace('\'', '"').getBytes(UTF_8),
          new MonitorCounter("POST", monitors));
      queue.take().run();
      assertThat(monitors)
          .as("at the progress, the change and the answer")
          .containsExactly(0, 0, 0);
    }
  }

  /** Notes how many monitors the writing thread holds at each message. */
  private record MonitorCounter(String method, List<Integer> monitors) implements McpExchange {
    @Override
    public String header(String name) {
      return name.equals("Content-Type") ? "application/json" : null;
    }

    @Override
    public void head(int status, Map<String, String> headers) {}

    @Override
    public CompletionStage<?> write(byte[] bytes, boolean last) {
      if (new String(bytes, UTF_8).contains("data: ")) {
        long[] self = {Thread.currentThread().getId()};
        monitors.add(
            ManagementFactory.getThreadMXBean()
                .getThreadInfo(self, true, false)[0]
                .getLockedMonitors()
                .length);
      }
      return CompletableFuture.completedStage(true);
    }

    @Override
    public void abort() {}
  }
}
