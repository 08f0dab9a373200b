package dev.toolrack.jdbc;

import dev.toolrack.PrivateRecordContract;
import dev.toolrack.Store;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;

@Tag("slow")
class PostgresContractTest extends PrivateRecordContract {
  private Place place;

  @BeforeEach
  void createSchema() {
    place = new Place(Cluster.get().newSchema());
  }

  @Override
  protected Store openStore() {
    return place.open();
  }
}
