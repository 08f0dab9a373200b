package dev.toolrack;

import static dev.toolrack.Samples.handledBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;

class AsyncCallTest {
  private final Toolrack rack = Toolrack.builder().build();
  private final Deque<Runnable> queued = new ArrayDeque<>();
  private final CountDownLatch started = new CountDownLatch(1);
  private final ToolView view =
      handledBy(
          rack,
          "t",
          call -> {
            started.countDown();
            Thread.sleep(call.arguments().path("ms").asLong());
            return ToolResult.text(Thread.currentThread().getName());
          });

  @Test
  void theCallRunsOnTheExecutor() {
    assertThat(view.callAsync("t", "{}", task -> new Thread(task, "other").start()).join().text())
        .isEqualTo("other");
  }

  @Test
  void cancellingStopsTheCallAndLeavesTheThreadClean() throws Exception {
    CompletableFuture<ToolResult> future = view.callAsync("t", "{\"ms\":600000}", queued::add);
    FutureTask<Boolean> thread =
        new FutureTask<>(
            () -> {
              queued.remove().run();
              return Thread.interrupted();
            });
    new Thread(thread).start();
    started.await();

    future.cancel(false);

    assertThat(thread.get()).isFalse();
    assertThat(rack.executions().list())
        .extracting(Execution::verdict)
        .containsExactly(Verdict.CANCELLED);
  }

  @Test
  void aCallThatIsCancelledWhileQueuedRunsNoTool() {
    view.callAsync("t", "{}", queued::add).cancel(true);
    queued.remove().run();

    assertThat(started.getCount()).isOne();
    assertThat(Thread.interrupted()).isFalse();
    assertThat(rack.executions().list())
        .extracting(Execution::verdict)
        .containsExactly(Verdict.CANCELLED);
  }

  @Test
  void aClosedRackFailsTheFuture() {
    rack.close();

    assertThatThrownBy(view.callAsync("t", "{}", Runnable::run)::join)
        .hasCauseInstanceOf(IllegalStateException.class);
  }
}
