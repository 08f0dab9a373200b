package dev.toolrack.mcptarget;

import dev.toolrack.Connector;
import dev.toolrack.Rack;
import dev.toolrack.Risk;
import dev.toolrack.Tool;
import dev.toolrack.text.Hashes;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A server's tools as a connector, and how they differ from those that the rack has pinned. Nothing
 * changes until it is {@linkplain #accept accepted}. Immutable.
 */
public final class McpListing {
  private final Rack rack;
  private final Connector connector;
  private final Map<String, String> skipped;
  private final List<String> changes;

  McpListing(Rack rack, Connector connector, Map<String, String> skipped, List<String> changes) {
    this.rack = rack;
    this.connector = connector;
    this.skipped = Collections.unmodifiableMap(new TreeMap<>(skipped));
    this.changes = List.copyOf(changes);
  }

  /** Returns one tool for each of the server's that was not skipped. */
  public Connector connector() {
    return connector;
  }

  /** Returns why each tool was skipped, by the server's name for it. Both are safe to print. */
  public Map<String, String> skipped() {
    return skipped;
  }

  /**
   * Returns a line for each difference from the pinned definitions, or none. A line shows the old
   * and the new value whole, with control and invisible characters escaped.
   */
  public List<String> changes() {
    return changes;
  }

  /**
   * Returns a hash of the definitions. Where one request shows a listing and another accepts it,
   * compare the two, since the server may change in between.
   */
  public String fingerprint() {
    return Hashes.sha256(
        connector.tools().stream().map(Tool::toJson).collect(Collectors.joining("\n")));
  }

  /**
   * Registers exactly these definitions, as {@link dev.toolrack.Connectors#register} does. The
   * server is not asked again.
   */
  public void accept(Risk... accepted) {
    rack.connectors().register(connector, accepted);
  }

  @Override
  public String toString() {
    return "McpListing["
        + connector
        + ", "
        + changes.size()
        + " changes, "
        + skipped.size()
        + " skipped]";
  }
}
