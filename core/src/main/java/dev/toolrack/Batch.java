package dev.toolrack;

import java.util.Optional;

/**
 * Changes to a rack or a tenant that are made as one, in {@link Rack#change}. Each step sees those
 * before it, and nobody else sees any until all have succeeded. Not thread-safe, and of no use once
 * the function that was given it has returned.
 */
public interface Batch {
  /** Returns the tools, as the steps so far have left them. */
  Tools tools();

  /** Returns the toolsets. Whether they fit their tools is checked after the last step. */
  Toolsets toolsets();

  /** Returns the connectors. */
  Connectors connectors();

  /** Returns an extension's records; see {@link Rack#records}. */
  Records records(String kind);

  /**
   * Returns a tool as it is stored: as its author defined it, without an operator's switch. A Java
   * tool is not stored, and a tenant does not store what the rack shares.
   */
  Optional<Tool> storedTool(String name);

  /** Returns a connector with its {@linkplain #storedTool stored tools}. */
  Optional<Connector> storedConnector(String slug);

  /** Returns a toolset as it is stored. A tenant's leaves out the guards that are the rack's. */
  Optional<Toolset> storedToolset(String name);
}
