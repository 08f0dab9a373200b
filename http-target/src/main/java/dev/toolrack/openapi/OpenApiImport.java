package dev.toolrack.openapi;

import dev.toolrack.Connector;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The outcome of reading a document: a connector to register, and what did not carry over.
 * Immutable.
 */
public final class OpenApiImport {
  private final Connector connector;
  private final Map<String, String> secrets;
  private final List<OAuthFlow> flows;
  private final List<Remark> skipped;
  private final List<Remark> notes;
  private final int filteredOut;

  OpenApiImport(
      Connector connector,
      Map<String, String> secrets,
      List<OAuthFlow> flows,
      Collection<Remark> skipped,
      Collection<Remark> notes,
      int filteredOut) {
    this.connector = connector;
    this.secrets = Collections.unmodifiableMap(new TreeMap<>(secrets));
    this.flows = List.copyOf(flows);
    this.skipped = List.copyOf(skipped);
    this.notes = List.copyOf(notes);
    this.filteredOut = filteredOut;
  }

  /** Returns one tool for each operation that was chosen and not skipped. */
  public Connector connector() {
    return connector;
  }

  /** Returns the name of each secret that the tools need, in order, with what to put in it. */
  public Map<String, String> secrets() {
    return secrets;
  }

  /**
   * Returns how those secrets can be OAuth clients: by client credentials or authorization code.
   */
  public List<OAuthFlow> oauthFlows() {
    return flows;
  }

  /** Returns the operations that could not become tools. */
  public List<Remark> skipped() {
    return skipped;
  }

  /**
   * Returns the details that were lost, such as a pattern that is not valid. One in a shared schema
   * is noted once, at the first operation that uses it.
   */
  public List<Remark> notes() {
    return notes;
  }

  /** Returns how many operations the importer's filters left out. */
  public int filteredOut() {
    return filteredOut;
  }

  @Override
  public String toString() {
    return "OpenApiImport[" + connector + ", " + skipped.size() + " skipped]";
  }
}
