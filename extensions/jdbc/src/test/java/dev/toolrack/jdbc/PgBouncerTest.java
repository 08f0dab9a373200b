package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.echo;
import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Toolrack;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.sql.ConnectionEvent;
import javax.sql.ConnectionEventListener;
import javax.sql.PooledConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGConnectionPoolDataSource;
import org.postgresql.ds.PGSimpleDataSource;

class PgBouncerTest {
  @AutoClose private final Warnings warnings = new Warnings();
  private PgBouncer pooler;

  @BeforeEach
  void startThePooler(@TempDir Path folder) throws IOException {
    pooler = new PgBouncer(Cluster.get(), folder);
  }

  @AfterEach
  void stopThePooler() {
    if (pooler != null) {
      pooler.close();
    }
  }

  @Test
  void nothingFailsThroughAUrl() {
    Place place = database("pooled_url");

    useInEveryWay(place, place::open);
  }

  @Test
  void nothingFailsThroughAHostsPoolOnTheDriversDefaults() {
    Place place = database("pooled_source");
    HostsPool pool = new HostsPool(place.url());

    useInEveryWay(place, () -> JdbcStore.open(pool, Place.KEY));
  }

  private Place database(String name) {
    new Place(Cluster.get().url("postgres")).execute("CREATE DATABASE " + name);
    return new Place(pooler.url(name));
  }

  private void useInEveryWay(Place place, Supplier<JdbcStore> open) {
    JdbcStore store = open.get();
    try (Toolrack one = Racks.on(store);
        Toolrack other = Racks.on(open.get())) {
      IntStream.range(0, 40)
          .parallel()
          .forEach(
              i -> {
                Toolrack rack = i % 2 == 0 ? one : other;
                rack.tools().register(echo("t" + i, "hi"));
                rack.secrets().put("s" + i, "value " + i);
                rack.view().call("t" + i, "{}");
                rack.view().call("t" + i, "{}");
                assertThat(rack.executions().tool("t" + i).list()).hasSize(2);
              });
      one.connectors().register(Racks.shop(1, 10));
      store.rotateKey(Place.KEY);
      eventually(() -> assertThat(other.tools().list()).hasSize(50));
    }
    assertThat(place.count("toolrack_log")).isEqualTo(80);
    assertThat(warnings.lines).isEmpty();
  }

  /** Keeps its connections and wraps their statements, as any pool does. */
  private static final class HostsPool extends PGSimpleDataSource
      implements ConnectionEventListener {
    private final PGConnectionPoolDataSource driver = new PGConnectionPoolDataSource();
    private final Queue<PooledConnection> idle = new ConcurrentLinkedQueue<>();

    HostsPool(String url) {
      driver.setUrl(url);
    }

    @Override
    public Connection getConnection() throws SQLException {
      PooledConnection kept = idle.poll();
      if (kept == null) {
        kept = driver.getPooledConnection();
        kept.addConnectionEventListener(this);
      }
      return kept.getConnection();
    }

    @Override
    public void connectionClosed(ConnectionEvent event) {
      idle.add((PooledConnection) event.getSource());
    }

    @Override
    public void connectionErrorOccurred(ConnectionEvent event) {}
  }
}
