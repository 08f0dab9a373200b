package dev.toolrack;

class MemoryStoreTest extends StoreContract {
  private final Store store = Store.inMemory();

  @Override
  protected Store openStore() {
    return store;
  }
}
