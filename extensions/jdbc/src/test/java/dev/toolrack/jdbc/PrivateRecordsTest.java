package dev.toolrack.jdbc;

import static dev.toolrack.Store.PrivateRecord.ABSENT;
import static dev.toolrack.jdbc.Racks.eventually;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Store.PrivateRecord;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PrivateRecordsTest {
  private static final String TEXT = "refresh-token-of-ann";

  @TempDir Path folder;

  /** Tries, for each line of its input, to write its own name over the version that is given. */
  static final class Racer {
    public static void main(String[] args) {
      try (JdbcStore store = new Place(args[0]).open()) {
        System.out.println("ready");
        new BufferedReader(new InputStreamReader(System.in, UTF_8))
            .lines()
            .forEach(
                version ->
                    System.out.println(
                        store.compareAndSetPrivate(
                            "k", "a", Long.parseLong(version), args[1], null)));
      }
    }
  }

  @OnBoth
  void ofTwoProcessesThatRaceOnARecordOneWins(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open();
        Child one = new Child(Racer.class, folder, List.of(place.url(), "one"));
        Child two = new Child(Racer.class, folder, List.of(place.url(), "two"))) {
      assertThat(List.of(one.hear(), two.hear())).containsOnly("ready");
      long version = ABSENT;
      for (int round = 0; round < 40; round++) {
        one.tell(Long.toString(version));
        two.tell(Long.toString(version));
        List<String> won = List.of(one.hear(), two.hear());

        assertThat(won).containsExactlyInAnyOrder("true", "false");
        PrivateRecord record = store.readPrivate("k", "a").orElseThrow();
        assertThat(record.value()).isEqualTo(won.get(0).equals("true") ? "one" : "two");
        version =
            round % 2 == 0 && store.compareAndSetPrivate("k", "a", record.version(), null, null)
                ? ABSENT
                : record.version();
      }
    }
  }

  @OnBoth
  void anExpiredRecordIsDeletedFromTheDatabase(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open()) {
      store.compareAndSetPrivate("k", "short", ABSENT, TEXT, Instant.now().plusMillis(50));
      store.compareAndSetPrivate("k", "long", ABSENT, TEXT, Instant.MAX);

      eventually(
          () ->
              assertThat(place.column("SELECT name FROM toolrack_private"))
                  .containsExactly("long"));
    }
  }

  @OnBoth
  void noTextOfARecordIsInADump(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open()) {
      store.compareAndSetPrivate("token", "its-key", ABSENT, TEXT, null);
    }

    String dump =
        dialect == SqlDialect.SQLITE
            ? Files.readString(folder.resolve("store.db"), ISO_8859_1)
            : Cluster.get().dump(place.url());
    assertThat(dump)
        .contains("its-key")
        .doesNotContain(
            TEXT, Base64.getEncoder().encodeToString(TEXT.getBytes(UTF_8)).substring(0, 20));
  }

  @OnBoth
  void aRecordThatIsMovedOrProlongedIsRefused(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    try (JdbcStore store = place.open()) {
      List.of("ann", "bob")
          .forEach(
              key ->
                  store.compareAndSetPrivate(
                      "k", key, ABSENT, TEXT, Instant.now().plusSeconds(600)));
      place.execute(
          "UPDATE toolrack_private SET name = 'eve' WHERE name = 'ann'; UPDATE toolrack_private SET expires_ms = expires_ms + 1 WHERE name = 'bob'");

      for (String key : List.of("eve", "bob")) {
        assertThatThrownBy(() -> store.readPrivate("k", key))
            .hasMessageContainingAll(key, "altered");
      }
    }
  }

  @OnBoth
  void aRotationCoversEveryRecordAndKeepsItsVersion(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    MasterKey next = MasterKey.generate();
    List<PrivateRecord> before;
    try (JdbcStore store = place.open()) {
      IntStream.range(0, 25)
          .forEach(i -> store.compareAndSetPrivate("k" + i % 2, "a" + i, ABSENT, TEXT + i, null));
      before = store.listPrivate("k1", "", "", 99);
      store.rotateKey(next);
    }

    try (JdbcStore store = JdbcStore.open(place.url(), next)) {
      assertThat(store.listPrivate("k1", "", "", 99)).hasSize(12).isEqualTo(before);
      assertThat(store.listPrivate("k0", "", "", 99)).hasSize(13);
    }
  }
}
