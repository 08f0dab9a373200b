package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.handledBy;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.orders;
import static dev.toolrack.Samples.rackBuilder;
import static dev.toolrack.Samples.reply;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class LifecycleTest {
  private final EchoTarget target = new EchoTarget();
  private final UnreliableStore store = new UnreliableStore();
  private final Toolrack.Builder builder = Toolrack.builder().target(target).store(store);

  @Test
  void coreStartsNoThread() {
    Set<Thread> before = Thread.getAllStackTraces().keySet();
    try (Toolrack rack = builder.build()) {
      rack.view().onChange(() -> {});
      rack.secrets().put("key", "secret-value");
      rack.tools().register(Tool.fromJson(orders("t").toJson()));
      rack.toolsets().add("support", "t");
      ToolView view = rack.view("support").withTimeout(Duration.ofHours(1));
      assertThat(reply(view.call("t", Map.of("order_id", "a")))).isEqualTo("t");
      assertThat(view.call("t", "{}").isError()).isTrue();

      assertThat(Thread.getAllStackTraces().keySet()).isSubsetOf(before);
    }
    // A thread that an earlier test caused would already be in the first set.
    assertThat(before)
        .extracting(Thread::getName)
        .noneMatch(name -> name.matches("(?i).*(vert\\.?x|netty|toolrack).*"));
  }

  @Test
  void closingClosesTargetsAndStoreOnceAndEndsAllUse() {
    Toolrack rack = builder.build();
    rack.close();
    rack.close();

    assertThat(target.closes).hasValue(1);
    assertThat(store.closes).isEqualTo(1);
    assertThatIllegalStateException().isThrownBy(() -> rack.view().call("t", "{}"));
    assertThatIllegalStateException().isThrownBy(() -> rack.tools().register(echo("t")));
    assertThatIllegalStateException().isThrownBy(() -> rack.secrets().put("key", "value"));
  }

  @Test
  void twoTargetsCannotShareAType() {
    assertThatThrownBy(() -> builder.target(new EchoTarget()))
        .hasMessageContaining("echo is already installed");
  }

  @Test
  void aRackThatCannotOpenClosesWhatItWasGiven() {
    store.down = true;

    assertThatThrownBy(builder::build).isInstanceOf(StoreException.class);
    assertThat(target.closes).hasValue(1);
    assertThat(store.closes).isEqualTo(1);
  }

  @Test
  void whileTheStoreIsDownChangesFailWholeAndCallsGoOn() {
    Toolrack rack = builder.build();
    rack.tools().register(echo("t"));
    store.down = true;

    assertThatThrownBy(() -> rack.tools().disable("t")).isInstanceOf(StoreException.class);
    try (HostLog log = new HostLog()) {
      assertThat(reply(rack.view().call("t", "{}"))).isEqualTo("t");
      assertThat(log.text()).contains("lost the record of a call");
    }
  }

  @Test
  void aChangeThatTheStoreRunsTwiceAppliesOnce() {
    Toolrack rack = builder.build();
    AtomicInteger changes = new AtomicInteger();
    rack.view().onChange(changes::incrementAndGet);
    store.retries = true;

    rack.tools().register(echo("t"));
    assertThat(rack.tools().remove("t")).isTrue();
    assertThat(changes).hasValue(2);
  }

  @Test
  void aDamagedSecretIsNamedButNotQuoted() {
    store.write(0, missed -> List.of(new Store.Entry(Store.SECRET, "key", "{\"value\":hunter2}")));

    StringWriter trace = new StringWriter();
    catchThrowableOfType(StoreException.class, builder::build)
        .printStackTrace(new PrintWriter(trace));
    assertThat(trace.toString())
        .contains("the stored secret \"key\" is damaged")
        .doesNotContain("hunter2");
  }

  @Test
  void aFailingWatcherDoesNotFailAWriteThatWasMade() {
    store.watch(
        () -> {
          throw new StoreException("watcher broke", null);
        });
    Toolrack rack = builder.build();
    Toolrack other = rackBuilder().store(store).build();

    try (HostLog log = new HostLog()) {
      rack.tools().register(echo("t"));
      assertThat(log.text()).contains("watcher broke");
    }
    assertThat(names(rack.view())).containsExactly("t");
    assertThat(names(other.view())).containsExactly("t");
  }

  @Test
  void aListenerOfOneRackMayChangeAnotherOnTheSameStore() {
    Toolrack rack = builder.build();
    Toolrack other = rackBuilder().store(store).build();
    other.view().onChange(() -> handledBy(rack, "java", call -> ToolResult.of(null)));

    rack.tools().register(echo("t"));
    assertThat(names(rack.view())).containsExactly("java", "t");
  }

  /** A store in memory that can fail, or run each change twice as an optimistic one may. */
  private static final class UnreliableStore implements Store {
    private final Store memory = Store.inMemory();
    boolean down;
    boolean retries;
    int closes;

    @Override
    public Changes read(long sinceRevision) {
      failIfDown();
      return memory.read(sinceRevision);
    }

    @Override
    public long write(long sinceRevision, Function<Changes, List<Entry>> change) {
      if (retries || down) {
        change.apply(memory.read(sinceRevision));
      }
      failIfDown();
      return memory.write(sinceRevision, change);
    }

    @Override
    public Subscription watch(Runnable listener) {
      return memory.watch(listener);
    }

    @Override
    public void log(Execution execution) {
      failIfDown();
      memory.log(execution);
    }

    @Override
    public List<Execution> find(ExecutionQuery query) {
      return memory.find(query);
    }

    @Override
    public void close() {
      closes++;
    }

    private void failIfDown() {
      if (down) {
        throw new StoreException("the store is down", null);
      }
    }
  }
}
