package dev.toolrack.jdbc;

import dev.toolrack.Store;
import dev.toolrack.StoreContract;
import org.junit.jupiter.api.BeforeEach;

class PostgresContractTest extends StoreContract {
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
