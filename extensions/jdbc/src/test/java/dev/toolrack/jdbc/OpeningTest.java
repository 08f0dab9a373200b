package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DuplicateNameException;
import dev.toolrack.StoreException;
import dev.toolrack.Toolrack;
import java.io.File;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OpeningTest {
  @TempDir Path folder;

  @Test
  void aFileOfAnyNameIsCreatedPrivatelyWithItsFolders() throws Exception {
    Path file = folder.resolve("new folder/a%20b#c&d=e;.db");
    if (File.separatorChar == '/') {
      file = file.resolveSibling("what?mode=memory " + file.getFileName());
    }
    try (Toolrack rack = Racks.on(JdbcStore.open(file, Place.KEY))) {
      rack.tools().register(echo("a", "hi"));
    }

    assertThat(file.getParent().toFile().list()).containsExactly(file.getFileName().toString());
    assertThat(file).isNotEmptyFile();
    if (File.separatorChar == '/') {
      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
          .isEqualTo("rw-------");
    }
  }

  @Test
  void whatIsNotADatabaseIsRefusedAndLeftAlone() throws Exception {
    Path notes = Files.writeString(folder.resolve("notes.txt"), "my notes");

    assertThatThrownBy(() -> JdbcStore.open(notes, Place.KEY))
        .isInstanceOf(StoreException.class)
        .hasMessageContainingAll("cannot open the store", "not a database");
    assertThatThrownBy(() -> JdbcStore.open(folder, Place.KEY)).hasMessageContaining("is a folder");
    assertThatThrownBy(() -> JdbcStore.open(notes.resolve("store.db"), Place.KEY))
        .hasMessageContaining("cannot create");
    assertThatThrownBy(() -> JdbcStore.open("jdbc:sqlite::memory:", Place.KEY))
        .hasMessageContaining("Store.inMemory()");
    assertThat(notes).hasContent("my notes");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "postgres://ada:hunter2@db.invalid/db",
        "jdbc:postgresql://ada:hunter2@db.invalid/db",
        "jdbc:mysql://db.invalid/db?password=hunter2",
        ""
      })
  void aUrlOfAnotherFormIsRefusedWithoutBeingQuoted(String url) {
    assertThatThrownBy(() -> new UrlConnections(url, Duration.ofSeconds(1)))
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("must be jdbc:sqlite:FILE or")
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void postgresRefusalsNameTheirCause() {
    String url = Cluster.get().url("postgres");
    new Place(url).execute("CREATE DATABASE latin ENCODING 'LATIN1' TEMPLATE template0");

    assertThatThrownBy(() -> JdbcStore.open(url + "hunter2", Place.KEY))
        .hasMessageContaining("password authentication failed")
        .hasMessageNotContaining("hunter2");
    assertThatThrownBy(() -> JdbcStore.open(Cluster.get().url("latin"), Place.KEY))
        .hasMessageContainingAll("LATIN1", "UTF8");
  }

  @Test
  void aServerThatNeverAnswersIsGivenUpOn() throws Exception {
    try (ServerSocket mute = new ServerSocket(0, 5, InetAddress.getByName("127.0.0.1"))) {
      String url = "jdbc:postgresql://127.0.0.1:" + mute.getLocalPort() + "/db?sslmode=disable";

      assertThatThrownBy(
              () -> JdbcStore.builder(Place.KEY).timeout(Duration.ofSeconds(1)).open(url))
          .hasMessage("cannot open the store: the database did not answer in time.");
    }
  }

  @OnBoth
  void storesThatOpenAtOnceCreateOneAndOnlyOneKeyWins(SqlDialect dialect) throws Exception {
    Place place = Place.empty(dialect, folder);
    CyclicBarrier start = new CyclicBarrier(6);
    Callable<String> open =
        () -> {
          start.await();
          try (JdbcStore store = JdbcStore.open(place.url(), MasterKey.generate())) {
            return "created";
          } catch (StoreException e) {
            return e.getMessage();
          }
        };
    ExecutorService threads = Executors.newCachedThreadPool();
    List<String> outcomes = new ArrayList<>();
    for (Future<String> outcome : threads.invokeAll(Collections.nCopies(6, open))) {
      outcomes.add(outcome.get());
    }
    threads.shutdown();

    assertThat(outcomes)
        .containsOnlyOnce("created")
        .allMatch(outcome -> outcome.matches("created|the master key is not this store's.*"));
  }

  @OnBoth
  void aHostsConnectionsAreGivenBackAsTheyWere(SqlDialect dialect) {
    Place place = Place.empty(dialect, folder);
    AtomicInteger out = new AtomicInteger();
    Set<String> states = ConcurrentHashMap.newKeySet();
    DataSource pool =
        proxy(
            DataSource.class,
            (source, getConnection, none) -> {
              Connection real = place.connect();
              real.setTransactionIsolation(Connection.TRANSACTION_SERIALIZABLE);
              real.setAutoCommit(false);
              out.incrementAndGet();
              return proxy(
                  Connection.class,
                  (connection, method, args) -> {
                    if (method.getName().equals("close")) {
                      states.add(real.getAutoCommit() + " " + real.getNetworkTimeout());
                      out.decrementAndGet();
                    }
                    try {
                      return method.invoke(real, args);
                    } catch (InvocationTargetException e) {
                      throw e.getCause();
                    }
                  });
            });
    try (Toolrack rack = Racks.on(JdbcStore.open(pool, Place.KEY))) {
      rack.tools().register(echo("a", "hi"));
      assertThatThrownBy(() -> rack.tools().register(echo("a", "hi")))
          .isInstanceOf(DuplicateNameException.class);
      rack.view().call("a", "{}");
    }

    assertThat(out).hasValue(0);
    assertThat(states).containsExactly("false 0");
    assertThat(place.count("toolrack_entries, toolrack_log")).isOne();
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(
        Proxy.newProxyInstance(OpeningTest.class.getClassLoader(), new Class<?>[] {type}, handler));
  }

  @Test
  void aListenerMayCloseItsRackAndNoThreadIsLeft() {
    Place place = Place.empty(SqlDialect.SQLITE, folder);
    Toolrack listening = Racks.on(JdbcStore.builder(Place.KEY).maxLogRecords(1).open(place.url()));
    listening.view().onChange(listening::close);
    try (Toolrack other = Racks.on(place.open())) {
      other.tools().register(echo("a", "hi"));
    }

    eventually(
        () ->
            assertThat(Thread.getAllStackTraces().keySet())
                .noneMatch(thread -> thread.getName().startsWith("toolrack-store")));
  }

  @Test
  void settingsAreCheckedWhereTheyAreMade() {
    JdbcStore.Builder builder = JdbcStore.builder(Place.KEY);

    assertThatThrownBy(() -> builder.tablePrefix("a; --")).hasMessageContaining("table prefix");
    assertThatThrownBy(() -> builder.timeout(Duration.ZERO)).hasMessageContaining("timeout");
    assertThatThrownBy(() -> builder.maxLogAge(Duration.ofDays(-1)))
        .hasMessageContaining("maxLogAge");
    assertThatThrownBy(() -> builder.maxLogRecords(0)).hasMessageContaining("maxLogRecords");
    assertThatThrownBy(() -> builder.logQueue(0, WhenFull.WAIT)).hasMessageContaining("capacity");
  }
}
