package dev.toolrack.jdbc;

import static dev.toolrack.jdbc.Racks.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.sqlite.SQLiteDataSource;

@Tag("slow")
class ExitTest {
  private static final int CALLS = 5000;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "SQLITE, returns, 0",
    "POSTGRESQL, returns, 0",
    "SQLITE, waits, 0",
    "SQLITE, calls in its hook, 20",
    "SQLITE, calls and closes in its hook, 20"
  })
  void aProcessThatEndsWithoutACrashLosesNoRecord(SqlDialect dialect, String habit, int late)
      throws IOException {
    Place place = Place.empty(dialect, folder);
    try (Child host = new Child(Host.class, folder, List.of(place.url(), habit))) {
      host.hear();
      if (!habit.equals("returns")) {
        host.terminate();
      }
      host.awaitExit();

      assertThat(host.errors()).doesNotContain("Exception");
    }
    assertThat(place.count("toolrack_log")).isEqualTo(CALLS + late);
  }

  @Test
  void aClosedStoreLeavesNoHookThatHoldsOnToIt() {
    WeakReference<DataSource> source = openAndClose();

    eventually(
        () -> {
          System.gc();
          assertThat(source.refersTo(null)).isTrue();
        });
  }

  private WeakReference<DataSource> openAndClose() {
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl(Place.empty(SqlDialect.SQLITE, folder).url());
    JdbcStore.open(source, Place.KEY).close();
    return new WeakReference<>(source);
  }

  /** Makes calls faster than they are written, and never closes its rack in {@code main}. */
  static final class Host {
    static final int LATE_CALLS = 20;

    public static void main(String[] args) throws IOException {
      String habit = args[1];
      Toolrack rack = Racks.on(new Place(args[0]).open());
      rack.tools().register(Tool.builder("quick").build(), call -> ToolResult.of(null));
      if (habit.endsWith("in its hook")) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> finish(rack, habit)));
      }
      for (int i = 0; i < CALLS; i++) {
        rack.view().call("quick", "{}");
      }
      System.out.println("done");
      if (!habit.equals("returns")) {
        System.in.read();
      }
    }

    private static void finish(Toolrack rack, String habit) {
      for (int i = 0; i < LATE_CALLS; i++) {
        LockSupport.parkNanos(25_000_000); // So that some come after the store's hook has ended.
        rack.view().call("quick", "{}");
      }
      if (habit.contains("closes")) {
        rack.close();
      }
    }
  }
}
