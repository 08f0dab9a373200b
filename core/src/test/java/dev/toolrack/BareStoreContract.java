package dev.toolrack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The part of {@link StoreContract} that speaks to a store directly. */
abstract class BareStoreContract {
  private static final Instant NOON = Instant.parse("2030-01-31T12:00:00.001Z");

  /** What a Java string can hold and a database's text may not: U+0000 and halves of pairs. */
  private static final String AWKWARD = "\0 \ud83d \udc00\ud83d \u00100000 \\u0000 $1 \ud83d";

  private final List<AutoCloseable> opened = new ArrayList<>();

  /**
   * Opens a store, which the contract closes. All stores opened during one test must share their
   * state, as processes on one database do, and that state must be empty when the test begins.
   */
  protected abstract Store openStore();

  <T extends AutoCloseable> T closedLater(T resource) {
    opened.add(resource);
    return resource;
  }

  @AfterEach
  void closeWhatWasOpened() throws Exception {
    for (AutoCloseable resource : opened) {
      resource.close();
    }
  }

  /** Waits for what a store may announce late. */
  static void eventually(Runnable assertion) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30);
    while (System.nanoTime() - deadline < 0) {
      try {
        assertion.run();
        return;
      } catch (AssertionError notYet) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
      }
    }
    assertion.run();
  }

  @Test
  void anEmptyStoreIsAtRevisionZeroUntilSomethingIsWritten() {
    Store store = closedLater(openStore());

    assertThat(store.write(0, missed -> List.of())).isZero();
    assertThat(store.read(0).revision()).isZero();
    assertThat(store.read(0).entries()).isEmpty();
  }

  @Test
  void entriesComeBackExactlyAfterReopening() {
    List<Store.Entry> entries =
        List.of(
            entry("key", ""),
            entry("KEY", "é 注文 🧾 '\"\\;--\r\n "),
            entry("awkward", AWKWARD),
            new Store.Entry(Store.SECRET, "awkward", AWKWARD),
            new Store.Entry("k".repeat(80), "k".repeat(128), "x".repeat(2 << 20)),
            new Store.Entry(Store.SECRET, "key", "sécret 🧾"));
    long revision;
    try (Store store = openStore()) {
      revision = store.write(0, missed -> entries);
    }

    Store.Changes read = closedLater(openStore()).read(0);
    assertThat(read.revision()).isPositive().isEqualTo(revision);
    assertThat(read.entries()).containsExactlyInAnyOrderElementsOf(entries);
  }

  @Test
  void aReaderThatAppliesWhatItMissedHasTheLatestState() {
    Store writer = closedLater(openStore());
    Store reader = closedLater(openStore());
    Random random = new Random(8);
    Map<String, String> model = new HashMap<>();
    Map<String, String> copy = new HashMap<>();
    long written = 0;
    long read = 0;
    for (int step = 0; step < 100; step++) {
      Store.Entry entry =
          entry("k" + random.nextInt(6), random.nextInt(3) == 0 ? null : "v" + step);
      model.compute(entry.key(), (key, old) -> entry.value());
      long before = written;
      written = writer.write(before, missed -> List.of(entry));
      assertThat(written).isGreaterThan(before);
      if (random.nextInt(3) == 0) {
        Store.Changes missed = reader.read(read);
        if (missed.complete()) {
          copy.clear();
        }
        missed.entries().forEach(e -> copy.compute(e.key(), (key, old) -> e.value()));
        read = missed.revision();
        assertThat(read).isEqualTo(written);
        assertThat(copy).isEqualTo(model);
      }
    }
  }

  @Test
  void aChangeThatThrowsWritesNothingAndItsExceptionPassesOn() {
    Store store = closedLater(openStore());
    RuntimeException refusal = new DefinitionException("refused");

    assertThatThrownBy(
            () ->
                store.write(
                    0,
                    missed -> {
                      throw refusal;
                    }))
        .isSameAs(refusal);
    assertThat(store.read(0).revision()).isZero();
    assertThat(store.write(0, missed -> List.of(entry("a", "1")))).isPositive();
  }

  @Test
  void writersRunInSeries() throws Exception {
    Function<Store.Changes, List<Store.Entry>> increment =
        missed ->
            List.of(
                entry(
                    "count",
                    missed.entries().stream().map(Store.Entry::value).collect(joining()) + "x"));
    List<Runnable> writers = new ArrayList<>();
    for (int i = 0; i < 2; i++) {
      Store store = closedLater(openStore());
      writers.addAll(
          Collections.nCopies(
              2, () -> IntStream.range(0, 25).forEach(n -> store.write(0, increment))));
    }
    Threads.runTogether(writers);

    assertThat(closedLater(openStore()).read(0).entries())
        .containsExactly(entry("count", "x".repeat(100)));
  }

  @Test
  void aWatcherHearsOfAnotherWriterUntilItUnsubscribes() {
    Store store = closedLater(openStore());
    AtomicInteger unsubscribed = new AtomicInteger();
    AtomicLong heard = new AtomicLong();
    store.watch(unsubscribed::incrementAndGet).close();
    int before = unsubscribed.get();
    store.watch(() -> heard.set(store.read(0).revision()));

    long revision = closedLater(openStore()).write(0, missed -> List.of(entry("a", "1")));
    eventually(() -> assertThat(heard).hasValue(revision));
    assertThat(unsubscribed).hasValue(before);
  }

  @Test
  void everyFieldOfARecordSurvivesReopening() {
    Execution full =
        call(1, "t", "ada", Verdict.OK)
            .parentId("01b93e4c-6a01-7000-8000-000000000001")
            .toolset("support")
            .connector("shop")
            .duration(Duration.ofNanos(1_234_567_891))
            .argumentBytes(1L << 33)
            .resultBytes(7)
            .arguments("{\"a\":\"'🧾\"}")
            .result("")
            .diagnostics("one\ntwo")
            .build();
    Execution bare = call(2, "t", "ada", Verdict.FAILED).build();
    try (Store store = openStore()) {
      store.log(full);
      store.log(bare);
    }

    assertThat(logOf(openStore()).list()).containsExactly(bare, full);
  }

  @Test
  void queriesNarrowTheLogAndListTheNewestFirst() {
    Store store = openStore();
    Executions log = logOf(store);
    Execution first = call(1, "a", "ada", Verdict.OK).build();
    Execution second = call(2, "b", "o'neil", Verdict.OK).build();
    Execution third = call(3, "a", "o'neil", Verdict.TIMEOUT).build();
    List.of(second, third, first).forEach(store::log);

    assertThat(log.list()).containsExactly(third, second, first);
    assertThat(log.tool("a").list()).containsExactly(third, first);
    assertThat(log.tool("A").list()).isEmpty();
    assertThat(log.tool("%").list()).isEmpty();
    assertThat(log.caller("o'neil").list()).containsExactly(third, second);
    assertThat(log.verdict(Verdict.OK).limit(1).list()).containsExactly(second);
    assertThat(log.tool("a").caller("o'neil").list()).containsExactly(third);
    assertThat(log.since(second.time()).list()).containsExactly(third, second);
    assertThat(log.until(second.time()).list()).containsExactly(first);
    assertThat(log.olderThan(third.id()).limit(1).list()).containsExactly(second);
  }

  @Test
  void anyTextThatAModelOrAHostSendsIsLoggedAndFound() {
    Store store = openStore();
    Executions log = logOf(store);
    // Random, so that a database cannot compress it to fit an index.
    String longName =
        new Random(8).ints(4000, 0x4e00, 0x9fff).mapToObj(Character::toString).collect(joining());
    Execution awkward =
        call(1, AWKWARD, AWKWARD, Verdict.UNKNOWN_TOOL)
            .toolset(AWKWARD)
            .arguments(AWKWARD)
            .result(AWKWARD)
            .diagnostics(AWKWARD)
            .build();
    Execution first = call(2, longName + "a", longName + "a", Verdict.UNKNOWN_TOOL).build();
    Execution second = call(3, longName + "b", longName + "b", Verdict.UNKNOWN_TOOL).build();
    List.of(awkward, first, second).forEach(store::log);

    assertThat(log.tool(AWKWARD).caller(AWKWARD).list()).containsExactly(awkward);
    assertThat(log.tool(first.tool()).list()).containsExactly(first);
    assertThat(log.caller(second.caller()).list()).containsExactly(second);
    for (int length : List.of(127, 128, 129)) {
      assertThat(log.tool(longName.substring(0, length)).list()).isEmpty();
    }
  }

  @Test
  void timesInAQueryAreExactAndMayBeAnyInstant() {
    Store store = openStore();
    Executions log = logOf(store);
    Execution first = call(1, "t", "ada", Verdict.OK).build();
    Execution second = call(2, "t", "ada", Verdict.OK).build();
    List.of(first, second).forEach(store::log);

    assertThat(log.since(first.time().plusNanos(1)).list()).containsExactly(second);
    assertThat(log.until(first.time().plusNanos(1)).list()).containsExactly(first);
    assertThat(log.since(Instant.MIN).until(Instant.MAX).list()).containsExactly(second, first);
    assertThat(log.since(Instant.MAX).list()).isEmpty();
    assertThat(log.until(Instant.MIN).list()).isEmpty();
    assertThat(log.until(Instant.MAX).olderThan(second.id()).list()).containsExactly(first);
    assertThat(log.until(first.time()).olderThan(second.id()).list()).isEmpty();
  }

  @Test
  void anInterruptedThreadLogsAndStaysInterrupted() {
    Store store = openStore();
    Executions log = logOf(store);
    Execution cancelled = call(1, "t", "ada", Verdict.CANCELLED).build();
    boolean stillInterrupted;
    Thread.currentThread().interrupt();
    try {
      store.log(cancelled);
    } finally {
      stillInterrupted = Thread.interrupted();
    }

    assertThat(stillInterrupted).isTrue();
    assertThat(log.list()).containsExactly(cancelled);
  }

  /** Only a rack can make a query. */
  private Executions logOf(Store store) {
    return closedLater(Toolrack.builder().store(store).build()).executions();
  }

  private static Execution.Builder call(int n, String tool, String caller, Verdict verdict) {
    Instant time = NOON.plusMillis(n);
    UUID id = new UUID((time.toEpochMilli() << 16) | 0x7000, Long.MIN_VALUE);
    return Execution.builder(id.toString(), time).tool(tool).caller(caller).verdict(verdict);
  }

  private static Store.Entry entry(String key, String value) {
    return new Store.Entry("sample", key, value);
  }
}
