package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.openapi.OAuthFlow;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What applying a rack file changed, or would change.
 *
 * @param changes in the order in which they are made; empty if the rack is as the file says
 * @param notes what a person should know, such as an operation that was skipped
 * @param unsetSecrets the secrets that the file's tools name and the rack does not hold
 * @param oauthFlows how its APIs' secrets can be OAuth clients
 * @param commands its MCP servers that are programs, as {@code McpServer.fromJson} reads them. The
 *     store never has a command, so a host that keeps them must compare these with its own.
 */
public record RackChanges(
    List<Change> changes,
    List<String> notes,
    List<String> unsetSecrets,
    List<OAuthFlow> oauthFlows,
    List<JsonNode> commands) {
  /** Copies the lists. */
  public RackChanges {
    changes = List.copyOf(changes);
    notes = List.copyOf(notes);
    unsetSecrets = List.copyOf(unsetSecrets);
    oauthFlows = List.copyOf(oauthFlows);
    commands = List.copyOf(commands);
  }

  /** What happens to something. */
  public enum Action {
    /** It is new. */
    ADD,
    /** It is replaced by the file's version. */
    UPDATE,
    /** The file did not make it, and from now on counts as if it had. */
    ADOPT,
    /** It is removed. */
    REMOVE
  }

  /** What a rack file makes. */
  public enum Kind {
    /** A tool, which may be a connector's. */
    TOOL,
    /** An API, a script or an MCP server. */
    CONNECTOR,
    /** A toolset. */
    TOOLSET
  }

  /**
   * One change. Each tool that changes with a connector has one of its own.
   *
   * @param name a connector's is its slug
   * @param fields those that differ, such as {@code configuration.http.url}; never their values
   */
  public record Change(Action action, Kind kind, String name, List<String> fields) {
    /** Copies the list. */
    public Change {
      fields = List.copyOf(fields);
    }

    /** Returns a line such as {@code update tool lookup_order: description}. */
    @Override
    public String toString() {
      return (action + " " + kind + " ").toLowerCase(Locale.ROOT)
          + name
          + (fields.isEmpty() ? "" : ": " + String.join(", ", fields));
    }
  }

  /** Returns a line for each change, note and unset secret. */
  @Override
  public String toString() {
    return Stream.of(
            changes.isEmpty() ? Stream.of("no changes") : changes.stream().map(Change::toString),
            notes.stream().map(note -> "note: " + note),
            unsetSecrets.stream().map(name -> "secret to set: " + name))
        .flatMap(lines -> lines)
        .collect(Collectors.joining("\n"));
  }
}
