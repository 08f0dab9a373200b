package dev.toolrack.catalog;

/**
 * What operators have switched on or off, by name. A switch is stored by itself, so it holds while
 * its tool or connector is replaced or away, and for a Java tool too.
 */
record Switches(NameMap<Boolean> tools, NameMap<Boolean> connectors) {
  static Switches none() {
    return new Switches(new NameMap<>(), new NameMap<>());
  }

  boolean isToolOff(String name) {
    return Boolean.FALSE.equals(tools.get(name));
  }

  boolean isConnectorOff(String slug) {
    return Boolean.FALSE.equals(connectors.get(slug));
  }
}
