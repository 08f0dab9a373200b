package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static dev.toolrack.jdbc.Racks.names;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Connector;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChangeTest {
  private static final List<String> TABLES = List.of("head", "revisions", "entries");

  @TempDir Path folder;

  @OnBoth
  void aLargeConnectorIsOneTransaction(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = Racks.on(place.open())) {
      rack.connectors().register(Racks.shop(1, 1200));
      place.refuse("INSERT", "toolrack_entries", "NEW.name = 'g2_999'");

      assertThatThrownBy(() -> rack.connectors().register(Racks.shop(2, 1200)))
          .isInstanceOf(StoreException.class)
          .hasMessageContainingAll("cannot store the change", "refused by a trigger")
          .hasMessageNotContaining("definition")
          .hasNoCause();
      assertThat(rack.connectors().list()).containsExactly(Racks.shop(1, 1200));
      assertThat(place.count("toolrack_revisions")).isOne();
      rack.tools().register(echo("later", "hi"));
    }
    try (Toolrack rack = Racks.on(place.open())) {
      assertThat(rack.connectors().list()).containsExactly(Racks.shop(1, 1200));
    }
  }

  @OnBoth
  void anotherNodeSeesANewSecretValueAndADisabledConnector(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (Toolrack one = Racks.on(place.open());
        Toolrack other = Racks.on(place.open())) {
      one.connectors().register(Connector.of("Shop", List.of(echo("t", "secret:key"))));
      for (String value : List.of("first", "second")) {
        one.secrets().put("key", Racks.backwards(value));
        eventually(() -> assertThat(other.view().call("t", "{}").text()).isEqualTo(value));
      }
      one.connectors().setRegistrationStatus("shop", RegistrationStatus.DISABLED);
      eventually(
          () -> assertThat(other.view().call("t", "{}").verdict()).isEqualTo(Verdict.DISABLED));
    }
  }

  @OnBoth
  void aReaderGetsOnlyWhatChangedUntilItIsTooFarBehind(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open()) {
      long first = store.write(0, missed -> List.of(entry("stays", "1"), entry("goes", "1")));
      long revision = store.write(first, missed -> List.of(entry("goes", null)));
      assertThat(store.read(first))
          .isEqualTo(new Store.Changes(revision, List.of(entry("goes", null)), false));

      // Stands for as many more changes as are remembered.
      long last = revision + EntryTable.KEPT_REVISIONS;
      place.execute(
          LongStream.rangeClosed(revision + 1, last)
                  .mapToObj(r -> "(" + r + ")")
                  .collect(Collectors.joining(",", "INSERT INTO toolrack_revisions VALUES ", ";"))
              + "UPDATE toolrack_head SET revision = "
              + last);
      long latest = store.write(last, missed -> List.of(entry("stays", "2")));

      assertThat(store.read(first))
          .isEqualTo(new Store.Changes(latest, List.of(entry("stays", "2")), true));
      assertThat(place.count("toolrack_revisions")).isEqualTo(EntryTable.KEPT_REVISIONS);
      assertThat(place.count("toolrack_entries")).isOne();
    }
  }

  @OnBoth
  void aRunningNodeFollowsADatabaseThatWasRestoredAndChangedAgain(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    JdbcStore.Builder slow = JdbcStore.builder(Place.KEY).pollInterval(Duration.ofDays(1));
    try (Toolrack rack = Racks.on(slow.open(place.url()))) {
      rack.tools().register(echo("backed_up", "hi"));
      place.execute(forEachTable("CREATE TABLE copy_@ AS SELECT * FROM toolrack_@;"));
      rack.tools().register(echo("lost", "hi"));
      place.execute(
          forEachTable("DELETE FROM toolrack_@; INSERT INTO toolrack_@ SELECT * FROM copy_@;"));
      try (Toolrack other = Racks.on(place.open())) {
        other.tools().register(echo("new", "hi"));
      }

      rack.tools().register(echo("own", "hi"));
      assertThat(names(rack.view())).containsExactly("backed_up", "new", "own");
    }
  }

  private static String forEachTable(String sql) {
    return TABLES.stream().map(table -> sql.replace("@", table)).collect(Collectors.joining());
  }

  @OnBoth
  void aChangeGivesUpOnAHeldLockWhileCallsGoOn(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    try (Toolrack rack = Racks.on(place.open())) {
      rack.tools().register(echo("a", "hi"));
    }
    JdbcStore.Builder impatient = JdbcStore.builder(Place.KEY).timeout(Duration.ofSeconds(1));
    try (Connection other = place.connect()) {
      other.setAutoCommit(false);
      other.createStatement().execute("UPDATE toolrack_head SET id = 1");
      try (Toolrack rack = Racks.on(impatient.open(place.url()))) {
        assertThat(rack.view().call("a", "{}").text()).isEqualTo("hi");
        assertThatThrownBy(() -> rack.tools().register(echo("b", "hi")))
            .isInstanceOf(StoreException.class)
            .hasMessageMatching("cannot store the change: .*(held it for 1000 ms|timeout).*");
        other.rollback();
        rack.tools().register(echo("b", "hi"));
      }
    }
  }

  @Test
  void aWatcherIsToldAgainAfterItFailsOrAReadDoes() {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    try (JdbcStore store =
        JdbcStore.builder(Place.KEY).pollInterval(Duration.ofMillis(5)).open(place.url())) {
      store.write(0, missed -> List.of(entry("a", "1")));
      AtomicInteger runs = new AtomicInteger();
      store.watch(
          () -> {
            if (runs.incrementAndGet() < 3) {
              throw new IllegalStateException("not yet");
            }
          });
      eventually(() -> assertThat(runs).hasValue(3));

      place.execute("DROP TABLE toolrack_entries");
      assertThatThrownBy(() -> store.read(0)).hasMessageContaining("cannot read the store");
      eventually(() -> assertThat(runs).hasValue(4));
    }
  }

  @Test
  void aChangeAfterAnUnnoticedRestartSucceedsAndTheOneBeforeItIsKept() {
    Place place = Place.empty(SqlDialect.POSTGRESQL, folder);
    JdbcStore.Builder slow = JdbcStore.builder(Place.KEY).pollInterval(Duration.ofDays(1));
    try (Toolrack rack = Racks.on(slow.open(place.url()))) {
      rack.tools().register(echo("before", "hi"));
      Cluster.get().crash();
      Cluster.get().start();

      rack.tools().register(echo("after", "hi"));
      assertThat(names(rack.view())).containsExactly("after", "before");
    }
  }

  @Test
  void aConnectionLostDuringTheCommitIsReportedAsUncertain() {
    Place place = Place.empty(SqlDialect.POSTGRESQL, folder);
    try (Toolrack rack = Racks.on(place.open())) {
      place.execute(
          """
          CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
            AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()), pg_sleep(5); RETURN NEW; END';
          CREATE CONSTRAINT TRIGGER at_commit AFTER INSERT ON toolrack_entries INITIALLY DEFERRED
            FOR EACH ROW WHEN (NEW.name = 'a') EXECUTE FUNCTION hang_up()""");

      assertThatThrownBy(() -> rack.tools().register(echo("a", "hi")))
          .hasMessageEndingWith("It may or may not have been committed.");
      rack.tools().register(echo("b", "hi"));
      assertThat(names(rack.view())).containsExactly("b");
    }
  }

  @Test
  void aNodeThatFreezesDuringAChangeLosesItsLockAndItsChange() {
    Place place = Place.empty(SqlDialect.POSTGRESQL, folder);
    try (JdbcStore other = place.open();
        JdbcStore frozen =
            JdbcStore.builder(Place.KEY).timeout(Duration.ofMillis(700)).open(place.url())) {
      Function<Store.Changes, List<Store.Entry>> untilTheOtherHasWritten =
          missed -> {
            other.write(0, none -> List.of(entry("a", "other")));
            return List.of(entry("a", "frozen"));
          };

      assertThatThrownBy(() -> frozen.write(0, untilTheOtherHasWritten))
          .hasMessageContaining("cannot store the change");
      assertThat(frozen.read(0).entries()).containsExactly(entry("a", "other"));
    }
  }

  private static Store.Entry entry(String key, String value) {
    return new Store.Entry("sample", key, value);
  }
}
