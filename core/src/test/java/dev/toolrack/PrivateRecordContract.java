package dev.toolrack;

import static dev.toolrack.Store.PrivateRecord.ABSENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Store.PrivateRecord;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** {@link StoreContract}, and what a {@link Store} that keeps private records must do besides. */
public abstract class PrivateRecordContract extends StoreContract {
  private static final Instant LATER = Instant.parse("2999-01-31T12:00:00.001Z");

  /** Creates the suite. */
  protected PrivateRecordContract() {}

  @Test
  void aPrivateRecordIsReadFromTheStoreExactlyAndIsNoPartOfARevision() {
    String value = "\0 é 🧾 \ud83d " + "x".repeat(1 << 20);
    Store writer = closedLater(openStore());
    Store reader = closedLater(openStore());

    assertThat(writer.compareAndSetPrivate("token", "ann", ABSENT, value, LATER.plusNanos(5)))
        .isTrue();

    PrivateRecord read = reader.readPrivate("token", "ann").orElseThrow();
    assertThat(read).isEqualTo(new PrivateRecord("ann", value, read.version(), LATER));
    assertThat(reader.readPrivate("other", "ann")).isEmpty();
    assertThat(reader.read(0).revision()).isZero();
    assertThat(reader.read(0).entries()).isEmpty();
  }

  @Test
  void onlyTheLatestVersionOfAPrivateRecordChangesIt() {
    Store store = closedLater(openStore());
    store.compareAndSetPrivate("k", "a", ABSENT, "one", null);
    long first = store.readPrivate("k", "a").orElseThrow().version();

    assertThat(store.compareAndSetPrivate("k", "a", ABSENT, "again", null)).isFalse();
    assertThat(store.compareAndSetPrivate("k", "a", ABSENT, null, null)).isFalse();
    assertThat(store.compareAndSetPrivate("k", "a", first, null, null)).isTrue();
    assertThat(store.compareAndSetPrivate("k", "a", first, "revived", null)).isFalse();
    assertThat(store.compareAndSetPrivate("k", "a", ABSENT, "one", null)).isTrue();
    assertThat(store.compareAndSetPrivate("k", "a", first, "stale", null)).isFalse();
    assertThat(store.readPrivate("k", "a"))
        .get()
        .extracting(PrivateRecord::value, PrivateRecord::expiry)
        .containsExactly("one", null);
  }

  @Test
  void writersThatRaceOnAPrivateRecordLoseNoUpdate() throws Exception {
    List<Runnable> writers = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      Store store = closedLater(openStore());
      writers.add(
          () -> {
            for (int won = 0, tries = 0; won < 15 && tries < 1000; tries++) {
              PrivateRecord old =
                  store.readPrivate("k", "a").orElse(new PrivateRecord("a", "", ABSENT, null));
              won +=
                  store.compareAndSetPrivate("k", "a", old.version(), old.value() + "x", null)
                      ? 1
                      : 0;
            }
          });
    }

    Threads.runTogether(writers);

    assertThat(closedLater(openStore()).readPrivate("k", "a").orElseThrow().value()).hasSize(45);
  }

  @Test
  void anExpiredPrivateRecordCountsAsNone() {
    Store store = closedLater(openStore());
    store.compareAndSetPrivate("k", "a", ABSENT, "soon", LATER);
    long version = store.readPrivate("k", "a").orElseThrow().version();
    store.compareAndSetPrivate("k", "a", version, "over", Instant.now().minusSeconds(1));

    assertThat(store.readPrivate("k", "a")).isEmpty();
    assertThat(store.listPrivate("k", "", "", 9)).isEmpty();
    assertThat(store.compareAndSetPrivate("k", "a", ABSENT, "new", null)).isTrue();
    assertThat(store.readPrivate("k", "a")).isPresent();
  }

  @Test
  void privateRecordsAreListedByPrefixInPages() {
    Store store = closedLater(openStore());
    for (String key : List.of("b/2", "a", "b/", "b/1", "b/~", "b0", "B/1")) {
      store.compareAndSetPrivate("k", key, ABSENT, key, null);
    }
    store.compareAndSetPrivate("other", "b/3", ABSENT, "", null);

    assertThat(store.listPrivate("k", "b/", "", 2))
        .extracting(PrivateRecord::value)
        .containsExactly("b/", "b/1");
    assertThat(store.listPrivate("k", "b/", "b/1", 9))
        .extracting(PrivateRecord::key)
        .containsExactly("b/2", "b/~");
    assertThat(store.listPrivate("k", "%", "", 9)).isEmpty();
  }
}
