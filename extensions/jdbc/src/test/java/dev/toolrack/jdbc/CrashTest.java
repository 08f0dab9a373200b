package dev.toolrack.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Toolrack;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One process writes to both databases at once, so that fifty kills serve for both. */
@Tag("slow")
class CrashTest {
  private static final int TOOLS = 60;
  private static final int SECRETS = 10;
  private static final MasterKey SECOND_KEY = MasterKey.parse("B".repeat(42) + "A=");

  @TempDir Path folder;

  @Test
  void aKilledWriterLosesNoAcknowledgedChangeAndLeavesNoHalfOfOne() throws Exception {
    List<String> urls = new ArrayList<>(List.of(Place.empty(SqlDialect.SQLITE, folder).url()));
    if (Cluster.isInstalled()) {
      urls.add(Cluster.get().newSchema());
    }
    for (String url : urls) {
      try (Toolrack rack = Racks.on(open(url))) {
        IntStream.range(0, SECRETS).forEach(i -> rack.secrets().put("s" + i, "value " + i));
        rack.connectors().register(Racks.shop(0, TOOLS));
      }
    }
    Random random = new Random(8);
    int[] known = new int[urls.size()];
    Child next = new Child(Writer.class, folder, urls);
    try {
      for (int kill = 0; kill < 50; kill++) {
        List<String> acknowledged = new ArrayList<>();
        try (Child writer = next) {
          next = new Child(Writer.class, folder, urls); // It starts up meanwhile.
          acknowledged.add(writer.ask("go"));
          while (acknowledged.stream().map(l -> l.charAt(0)).distinct().count() < urls.size()) {
            acknowledged.add(writer.hear());
          }
          LockSupport.parkNanos(random.nextInt(80_000_000));
          acknowledged.addAll(writer.kill());
          assertThat(writer.errors()).doesNotContain("Exception");
        }
        for (String line : acknowledged) {
          int database = line.charAt(0) - '0';
          assertThat(line).isEqualTo(database + " " + ++known[database]);
        }
        for (int i = 0; i < known.length; i++) {
          known[i] = checkWhole(urls.get(i), known[i]);
        }
      }
    } finally {
      next.close();
    }
    assertThat(new Place(urls.get(0)).column("PRAGMA integrity_check")).containsExactly("ok");
    Cluster.get(); // Reports the test as skipped if it has covered only SQLite.
  }

  private static int checkWhole(String url, int acknowledged) {
    try (Toolrack rack = Racks.on(open(url))) {
      rack.records("none").remove("none"); // Waits for a commit that is still on its way.
      int stored = generation(rack);
      assertThat(stored).isBetween(acknowledged, acknowledged + 1);
      assertThat(rack.tools().list()).isEqualTo(Racks.shop(stored, TOOLS).tools());
      assertThat(rack.secrets().names()).hasSize(SECRETS);
      assertThat(Racks.secret(rack, "s7")).isEqualTo("value 7");
      return stored;
    }
  }

  private static int generation(Toolrack rack) {
    return Integer.parseInt(rack.connectors().get("shop").orElseThrow().name().split(" ")[1]);
  }

  private static JdbcStore open(String url) {
    return JdbcStore.builder(Place.KEY).otherKey(SECOND_KEY).open(url);
  }

  /** Replaces a connector, makes a call and rotates the key, again and again. */
  static final class Writer {
    public static void main(String[] urls) throws IOException {
      List<Thread> writers = new ArrayList<>();
      for (int i = 0; i < urls.length; i++) {
        int database = i;
        JdbcStore store = open(urls[i]);
        Toolrack rack = Racks.on(store);
        writers.add(new Thread(() -> write(database, store, rack)));
      }
      if (System.in.read() >= 0) {
        writers.forEach(Thread::start);
      }
    }

    private static void write(int database, JdbcStore store, Toolrack rack) {
      rack.records("none").remove("none"); // Catches up.
      int last = generation(rack);
      for (int generation = last + 1; generation < last + 5000; generation++) {
        rack.connectors().register(Racks.shop(generation, TOOLS));
        System.out.println(database + " " + generation);
        store.log(Racks.call(Instant.now(), "t"));
        store.rotateKey(generation % 2 == 0 ? Place.KEY : SECOND_KEY);
      }
    }
  }
}
