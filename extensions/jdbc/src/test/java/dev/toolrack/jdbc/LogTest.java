package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.call;
import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Execution;
import dev.toolrack.ExecutionQuery;
import dev.toolrack.Executions;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.logging.Logger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTest {
  private static final String LOG = "toolrack_log";

  @TempDir Path folder;
  private final Instant now = Instant.ofEpochMilli(System.currentTimeMillis());
  private final JdbcStore.Builder settings = JdbcStore.builder(Place.KEY);

  /** Returns records of ten tools, a minute apart and ending now, the newest first. */
  private List<Execution> calls(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> call(now.minusSeconds(60L * i), "t" + i % 10))
        .toList();
  }

  @OnBoth
  void closingWritesEveryBatchAndPagesCoverThemAll(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    List<Execution> calls = calls(2500);
    try (JdbcStore store = settings.logQueue(1100, WhenFull.WAIT).open(place.url())) {
      calls.forEach(store::log);
      store.log(calls.get(0)); // As after a commit whose answer was lost.
    }

    try (Toolrack rack = Racks.on(place.open())) {
      Executions log = rack.executions().limit(700);
      List<Execution> paged = new ArrayList<>(log.list());
      for (int page = 0; page < 4; page++) {
        paged.addAll(log.olderThan(paged.get(paged.size() - 1).id()).list());
      }
      assertThat(paged).isEqualTo(calls);
    }
  }

  @OnBoth
  void aFullQueueDropsCountsAndReportsAndTheRestIsWrittenLater(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    List<String> warnings = new CopyOnWriteArrayList<>();
    Logger logger = Logger.getLogger("dev.toolrack");
    logger.setFilter(record -> !warnings.add(record.getMessage()));
    try (JdbcStore store = settings.logQueue(5, WhenFull.DROP).open(place.url())) {
      place.refuse("INSERT", LOG, "1 = 1");
      calls(6).forEach(store::log);
      assertThat(store.droppedLogRecords()).isOne();
      eventually(() -> assertThat(warnings).anyMatch(line -> line.endsWith("queue was full: 1")));
      calls(3).forEach(store::log);
      assertThat(store.droppedLogRecords()).isEqualTo(4);

      place.stopRefusing(LOG);
      eventually(() -> assertThat(place.count(LOG)).isEqualTo(5));
      store.close();
      assertThat(warnings).anyMatch(line -> line.endsWith("queue was full: 3"));
    } finally {
      logger.setFilter(null);
    }
  }

  @Test
  void aRecordThatAskedForNoRoomWaitsForItOrGoesInWhenInterrupted() throws Exception {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    List<Execution> calls = calls(3);
    try (JdbcStore store = settings.logQueue(1, WhenFull.WAIT).open(place.url())) {
      place.refuse("INSERT", LOG, "1 = 1");
      store.log(calls.get(0));
      Thread waiting = new Thread(() -> store.log(calls.get(1)));
      waiting.start();
      eventually(() -> assertThat(waiting.getState()).isEqualTo(Thread.State.WAITING));

      Thread.currentThread().interrupt();
      store.log(calls.get(2));
      assertThat(Thread.interrupted()).isTrue();
      assertThat(waiting.isAlive()).isTrue();
      place.stopRefusing(LOG);
      waiting.join();
      assertThat(store.droppedLogRecords()).isZero();
    }
    assertThat(place.column("SELECT tool FROM toolrack_log"))
        .containsExactlyInAnyOrder("t0", "t1", "t2");
  }

  @OnBoth
  void closingSaysHowManyRecordsItCouldNotWrite(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    JdbcStore store = place.open();
    place.refuse("INSERT", LOG, "1 = 1");
    calls(3).forEach(store::log);

    assertThatThrownBy(store::close)
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("lost at closing: 3", "refused by a trigger")
        .hasMessageNotContaining("ada");
    store.close();
    assertThatThrownBy(() -> store.log(call(now, "t"))).hasMessageContaining("closed");
    assertThatThrownBy(() -> store.read(0)).hasMessageContaining("closed");
    assertThat(store.droppedLogRecords()).isEqualTo(4);
  }

  @OnBoth
  void theLogIsPrunedByAgeAndByCount(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    List<Execution> calls = calls(2500);
    try (JdbcStore store = place.open()) {
      calls.forEach(store::log);
      assertThat(store.pruneLog()).isZero();
    }

    try (JdbcStore store = settings.maxLogAge(Duration.ofMinutes(100)).open(place.url())) {
      eventually(() -> assertThat(place.count(LOG)).isEqualTo(100));
    }
    JdbcStore store = settings.maxLogRecords(7).open(place.url());
    try (Toolrack rack = Racks.on(store)) {
      eventually(() -> assertThat(rack.executions().list()).isEqualTo(calls.subList(0, 7)));
      store.log(call(now.plusSeconds(1), "newest"));
      store.pruneLog();
      assertThat(rack.executions().list()).hasSize(7).endsWith(calls.get(5));
    }
  }

  @OnBoth
  void eachFilterIsAnsweredFromItsIndexWithoutSorting(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open()) {
      calls(5000).forEach(store::log);
    }
    if (dialect == SqlDialect.POSTGRESQL) {
      place.execute("ANALYZE toolrack_log");
    }

    assertThat(plan(place, log -> log.tool("rare"))).contains("toolrack_log_tool");
    assertThat(plan(place, log -> log.caller("rare"))).contains("toolrack_log_caller");
    assertThat(plan(place, log -> log.verdict(Verdict.TIMEOUT))).contains("toolrack_log_failed");
    assertThat(plan(place, log -> log.tool("t1").verdict(Verdict.OK).until(now)))
        .doesNotContain("TEMP B-TREE", "Sort", "Seq Scan", "SCAN");
    assertThat(plan(place, log -> log.since(now.minusSeconds(6000))))
        .doesNotContain("TEMP B-TREE", "Sort", "Seq Scan", "SCAN");
  }

  private static String plan(Place place, UnaryOperator<Executions> narrow) throws SQLException {
    // Only a rack can make a query, so a stand-in for its store catches one.
    List<ExecutionQuery> asked = new ArrayList<>();
    Store memory = Store.inMemory();
    InvocationHandler catcher =
        (proxy, method, args) -> {
          if (method.getName().equals("find")) {
            asked.add((ExecutionQuery) args[0]);
          }
          return method.invoke(memory, args);
        };
    Object store =
        Proxy.newProxyInstance(Store.class.getClassLoader(), new Class<?>[] {Store.class}, catcher);
    narrow.apply(Racks.on((Store) store).executions().limit(20)).list();
    LogTable.Filter filter = LogTable.Filter.of(asked.get(0));
    try (Connection connection = place.connect()) {
      SqlRunner session = new SqlRunner(connection, SqlDialect.of(connection), "toolrack_");
      boolean sqlite = session.dialect() == SqlDialect.SQLITE;
      return session
          .query(
              (sqlite ? "EXPLAIN QUERY PLAN " : "EXPLAIN ") + filter.sql(),
              row -> row.getString(sqlite ? 4 : 1),
              filter.parameters())
          .toString();
    }
  }
}
