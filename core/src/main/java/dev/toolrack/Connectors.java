package dev.toolrack;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The connectors of a rack. Thread-safe; see {@link Toolrack} for what every change promises. */
public interface Connectors {
  /**
   * Adds a connector and its tools, or replaces the one with the same slug, as one change.
   *
   * <p>Replacing removes the tools that the new connector lacks. Switches, overrides and places in
   * toolsets stay, also for a tool that is removed, and hold again if it comes back.
   *
   * @param accepted the risks at which to go ahead
   * @throws RiskException for any other risk, saying what would have happened
   * @throws DuplicateNameException if a tool outside the connector has the name of one inside
   * @throws DefinitionException if it would leave the connector without tools, or with only new
   *     tools of another type
   */
  void register(Connector connector, Risk... accepted);

  /**
   * Like {@link #register(Connector, Risk...)}, for a connector with Java tools.
   *
   * @param handlers one for each tool without a {@code type}, by the tool's name
   */
  void register(Connector connector, Map<String, ToolHandler> handlers, Risk... accepted);

  /**
   * Like {@link #register(Connector, Risk...)}, unless any node has a connector with this slug.
   * Returns whether this call added it.
   */
  boolean registerIfAbsent(Connector connector);

  /**
   * Switches all of a connector's tools on or off, in every view and on every node. The switch
   * holds until it is set again, even if the connector is removed and registered anew.
   *
   * @throws UnknownNameException if there is no such connector
   */
  void setRegistrationStatus(String slug, RegistrationStatus status);

  /** Returns a connector's status, or empty if there is no such connector. */
  Optional<RegistrationStatus> registrationStatus(String slug);

  /**
   * Removes a connector and its tools, as {@link Tools#remove} does. Returns whether it was there.
   */
  boolean remove(String slug);

  /** Returns a connector with the tools that it has now. */
  Optional<Connector> get(String slug);

  /** Returns every connector, ordered by slug. */
  List<Connector> list();
}
