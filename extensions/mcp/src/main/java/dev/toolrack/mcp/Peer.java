package dev.toolrack.mcp;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.wire.Revision;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a transport knows of the client that sent a message. */
interface Peer {
  ToolView view();

  /** Returns the revision of a message that names none, or null if the client has chosen none. */
  @Nullable Revision assumedRevision();

  /**
   * Returns what tells this client's request ids from those of all others. If there is nothing to
   * go by it is null, and requests cannot be cancelled by id.
   */
  @Nullable Object idScope();

  /** Returns the HTTP headers that mirror the message, or null on another transport. */
  @Nullable MirroredHeaders headers();

  /**
   * Returns the trace context that the transport carried beside the message, which may be empty.
   */
  Map<String, String> traceContext();

  /** Returns the modes of a client that shook hands, or none if no question can reach it. */
  ElicitationModes elicitation();

  /** The client, which has declared these modes, is about to be told that it has this revision. */
  void negotiated(Revision revision, ElicitationModes modes);

  /** The client has finished its handshake. */
  void initialized();
}
