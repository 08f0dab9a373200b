package dev.toolrack;

class MemoryStoreTest extends PrivateRecordContract {
  private final Store store = Store.inMemory();

  @Override
  protected Store openStore() {
    return store;
  }
}
