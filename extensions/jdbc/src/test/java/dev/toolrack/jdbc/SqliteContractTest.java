package dev.toolrack.jdbc;

import dev.toolrack.Store;
import dev.toolrack.StoreContract;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends StoreContract {
  @TempDir Path folder;

  @Override
  protected Store openStore() {
    return JdbcStore.open(folder.resolve("store.db"), Place.KEY);
  }
}
