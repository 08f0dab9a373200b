package dev.toolrack.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Toolrack;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import javax.sql.DataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.ds.PGSimpleDataSource;

class StorageManualTest {
  @TempDir Path folder;

  @Test
  void aFileKeepsASecretAndItsKeyCanBeRotated() throws Exception {
    Path file = folder.resolve("toolrack.db");
    Path newKeyFile = folder.resolve("new.key");
    String keyText = MasterKey.generate().toText();

    MasterKey key = MasterKey.parse(keyText);
    try (Toolrack rack = Toolrack.builder().store(JdbcStore.open(file, key)).build()) {
      rack.secrets().put("shop_api_key", "sk-4f9c2b7e81d6");
    }

    MasterKey newKey = MasterKey.generate();
    Files.writeString(
        newKeyFile, newKey.toText(), StandardOpenOption.CREATE_NEW, StandardOpenOption.SYNC);
    try (JdbcStore store = JdbcStore.builder(key).otherKey(newKey).open(file)) {
      store.rotateKey(newKey);
    }

    Path backup = folder.resolve("backup.db");
    try (Toolrack running = Racks.on(JdbcStore.open(file, newKey))) {
      running.secrets().put("recent", "only in the write-ahead log");
      new Place("jdbc:sqlite:" + file).execute("VACUUM INTO '" + backup + "'");
    }
    try (Toolrack rack =
        Racks.on(JdbcStore.open(backup, MasterKey.parse(Files.readString(newKeyFile))))) {
      assertThat(rack.secrets().names()).containsExactly("recent", "shop_api_key");
      assertThat(Racks.secret(rack, "shop_api_key")).isEqualTo("sk-4f9c2b7e81d6");
    }
  }

  @Test
  void aDataSourceWithSettings() {
    Place place = Place.empty(SqlDialect.POSTGRESQL, folder);
    PGSimpleDataSource postgres = new PGSimpleDataSource();
    postgres.setUrl(place.url());
    DataSource dataSource = postgres;
    MasterKey key = Place.KEY;

    JdbcStore store =
        JdbcStore.builder(key)
            .maxLogAge(Duration.ofDays(90))
            .logQueue(50_000, WhenFull.WAIT)
            .open(dataSource);

    try (Toolrack rack = Racks.on(store)) {
      rack.view().call("missing", "{}");
    }
    assertThat(place.column("SELECT verdict FROM toolrack_log")).containsExactly("UNKNOWN_TOOL");
  }
}
