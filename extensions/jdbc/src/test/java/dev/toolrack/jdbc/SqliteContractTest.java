package dev.toolrack.jdbc;

import dev.toolrack.PrivateRecordContract;
import dev.toolrack.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;

class SqliteContractTest extends PrivateRecordContract {
  @TempDir Path folder;

  @Override
  protected Store openStore() {
    return JdbcStore.open(folder.resolve("store.db"), Place.KEY);
  }
}
