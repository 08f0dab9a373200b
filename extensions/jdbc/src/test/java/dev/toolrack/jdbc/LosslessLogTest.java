package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.call;
import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every call that runs has a record, whatever the database does meanwhile. */
@Tag("slow")
class LosslessLogTest {
  private static final String LOG = "toolrack_log";

  @TempDir Path folder;
  @AutoClose private final Warnings warnings = new Warnings();
  private final JdbcStore.Builder settings = JdbcStore.builder(Place.KEY);
  private final AtomicInteger runs = new AtomicInteger();
  private final Semaphore started = new Semaphore(0);
  private final Semaphore mayEnd = new Semaphore(0);

  private Toolrack rack(JdbcStore store) {
    Toolrack rack = Toolrack.builder().store(store).logPayloads(true).build();
    rack.tools().register(Tool.builder("quick").build(), c -> ToolResult.of(runs.addAndGet(1)));
    rack.tools().register(Tool.builder("wordy").build(), c -> ToolResult.text("x".repeat(5000)));
    rack.tools()
        .register(
            Tool.builder("slow").build(),
            call -> {
              started.release();
              mayEnd.acquire();
              return ToolResult.of(null);
            });
    return rack;
  }

  private static Verdict verdict(Toolrack rack, String tool) {
    return rack.view().call(tool, "{}").verdict();
  }

  @OnBoth
  void callsThatOutrunAHealthyDatabaseAllRunAndAreAllLogged(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = rack(settings.logQueue(20, WhenFull.REFUSE).open(place.url()))) {
      assertThat(IntStream.range(0, 1000).parallel().mapToObj(i -> verdict(rack, "quick")))
          .containsOnly(Verdict.OK);
    }
    assertThat(place.count(LOG)).isEqualTo(1000);
  }

  @OnBoth
  void aStalledDatabaseRefusesCallsPastTheBoundBeforeTheyRun(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    JdbcStore store = settings.logQueue(3, WhenFull.REFUSE).open(place.url());
    try (Toolrack rack = rack(store)) {
      try (Connection lock = place.lockTheLog()) {
        assertThat(IntStream.range(0, 10).mapToObj(i -> verdict(rack, "quick")))
            .startsWith(Verdict.OK, Verdict.OK, Verdict.OK)
            .filteredOn(Verdict.LIMIT_EXCEEDED::equals)
            .hasSize(7);
      }
      assertThat(runs).hasValue(3);
      assertThat(store.refusedCalls()).isEqualTo(7);
      eventually(() -> assertThat(warnings.lines).anyMatch(l -> l.startsWith("Calls refused")));
      assertThat(rack.executions().list()).hasSize(3);
      assertThat(verdict(rack, "quick")).isEqualTo(Verdict.OK);
    }
    assertThat(place.count(LOG)).isEqualTo(4);
    assertThat(store.droppedLogRecords()).isZero();
  }

  @Test
  void byDefaultLargeRecordsFillTheQueueByTheirBytesAndThenCallsAreRefused() throws Exception {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    settings.timeout(Duration.ofMillis(200)).logQueueBytes(45_000);
    try (Toolrack rack = rack(settings.open(place.url()));
        Connection lock = place.lockTheLog()) {
      assertThat(IntStream.range(0, 8).mapToObj(i -> verdict(rack, "wordy")))
          .filteredOn(Verdict.LIMIT_EXCEEDED::equals)
          .hasSize(3);
    }
    assertThat(place.count(LOG)).isEqualTo(5);
  }

  @Test
  void aCallThatWasLetInIsLoggedPastTheBoundEvenIfInterrupted() throws Exception {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    try (Toolrack rack = rack(settings.logQueue(1, WhenFull.REFUSE).open(place.url()));
        Connection lock = place.lockTheLog()) {
      Running<Boolean> slow =
          new Running<>(() -> verdict(rack, "slow") == Verdict.CANCELLED && Thread.interrupted());
      started.acquire();
      verdict(rack, "quick");
      slow.thread.interrupt();
      assertThat(slow.get()).isTrue();
    }
    assertThat(place.column("SELECT verdict FROM " + LOG))
        .containsExactlyInAnyOrder("OK", "CANCELLED");
  }

  @Test
  void underWaitACallWaitsBeforeItRunsUntilItsDeadlineOrAnInterrupt() throws Exception {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    try (Toolrack rack = rack(settings.logQueue(1, WhenFull.WAIT).open(place.url()))) {
      Running<Verdict> patient;
      try (Connection lock = place.lockTheLog()) {
        verdict(rack, "quick");
        patient = new Running<>(() -> verdict(rack, "quick")).once(Thread.State.WAITING);
        Running<Verdict> cancelled =
            new Running<>(() -> verdict(rack, "quick")).once(Thread.State.WAITING);
        cancelled.thread.interrupt();

        assertThat(cancelled.get()).isEqualTo(Verdict.CANCELLED);
        assertThat(rack.view().withTimeout(Duration.ofMillis(50)).call("quick", "{}").verdict())
            .isEqualTo(Verdict.LIMIT_EXCEEDED);
        assertThat(runs).hasValue(1);
      }
      assertThat(patient.get()).isEqualTo(Verdict.OK);
    }
    assertThat(place.count(LOG)).isEqualTo(2);
  }

  @OnBoth
  void aCallThatOutlastsItsRackIsLogged(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    JdbcStore store = place.open();
    Toolrack rack = rack(store);
    Running<Verdict> slow = new Running<>(() -> verdict(rack, "slow"));
    started.acquire();

    rack.close();
    assertThat(store.awaitLogRoom(null)).isFalse();
    mayEnd.release();

    assertThat(slow.get()).isEqualTo(Verdict.OK);
    assertThat(place.column("SELECT tool FROM " + LOG)).containsExactly("slow");
    assertThat(folder.resolve("store.db-wal")).as("a sign of an open connection").doesNotExist();
  }

  @OnBoth
  void aRejectedRecordHoldsUpNoOtherAndIsKeptUntilItIsTaken(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = rack(place.open())) {
      place.refuse("INSERT", LOG, "NEW.caller = 'odd'");
      for (String caller : List.of("odd", "a", "b", "odd", "c")) {
        rack.view().as(Caller.of(caller)).call("quick", "{}");
      }

      assertThat(rack.executions().list())
          .extracting(Execution::caller)
          .containsOnly("a", "b", "c");
      eventually(() -> assertThat(warnings.lines).anyMatch(l -> l.contains("writing the log")));
      place.stopRefusing(LOG);
      eventually(() -> assertThat(place.count(LOG)).isEqualTo(5));
    }
  }

  @Test
  void aRecordThatNoDatabaseCanTakeIsTheOnlyOneLostAtClosing() {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    JdbcStore store = place.open();
    String id = call(Instant.EPOCH, "odd").id();
    store.log(
        Execution.builder(id, Instant.MAX).tool("odd").caller("a").verdict(Verdict.OK).build());
    store.log(call(Instant.now(), "sound"));

    assertThatThrownBy(store::close).hasMessageContainingAll("lost at closing: 1", "out of range");
    assertThat(place.column("SELECT tool FROM " + LOG)).containsExactly("sound");
  }

  @OnBoth
  void aNodeGoesOnLoggingAfterANewerOneHasMigratedTheStore(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = rack(place.open())) {
      place.execute("UPDATE toolrack_head SET format = format + 1");
      assertThat(verdict(rack, "quick")).isEqualTo(Verdict.OK);
    }
    assertThat(place.count(LOG)).isOne();
  }

  /** Work on a thread of its own. */
  private static final class Running<T> extends FutureTask<T> {
    final Thread thread = new Thread(this);

    Running(Callable<T> work) {
      super(work);
      thread.start();
    }

    Running<T> once(Thread.State state) {
      eventually(() -> assertThat(thread.getState()).isEqualTo(state));
      return this;
    }
  }
}
