package dev.toolrack.mcp;

import dev.toolrack.ToolView;
import dev.toolrack.mcp.trace.TraceContext;
import dev.toolrack.mcp.wire.Revision;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The client of one HTTP request. Everything known of it is in that request. */
final class HttpPeer implements Peer {
  private static final String SESSION = "Mcp-Session-Id";

  private record Scope(String caller, String session) {}

  private final ToolView view;
  private final McpExchange exchange;
  private final MirroredHeaders headers;
  private final HttpReply reply;

  HttpPeer(ToolView view, McpExchange exchange, MirroredHeaders headers, HttpReply reply) {
    this.view = view;
    this.exchange = exchange;
    this.headers = headers;
    this.reply = reply;
  }

  @Override
  public ToolView view() {
    return view;
  }

  @Override
  public Revision assumedRevision() {
    String version = exchange.header(MirroredHeaders.VERSION);
    return version == null
        ? Revision.V2025_03_26
        : Revision.of(version).orElseThrow(() -> RpcException.unsupportedVersion(version));
  }

  @Override
  public @Nullable Object idScope() {
    String session = exchange.header(SESSION);
    return session == null ? null : new Scope(view.caller().qualifiedId(), session);
  }

  @Override
  public MirroredHeaders headers() {
    return headers;
  }

  @Override
  public Map<String, String> traceContext() {
    return TraceContext.read(exchange::header);
  }

  @Override
  public ElicitationModes elicitation() {
    String session = exchange.header(SESSION);
    return session == null || !headers.acceptsStream()
        ? ElicitationModes.NONE
        : ElicitationModes.ofSession(session);
  }

  /**
   * The session id is not stored. It keeps apart clients that all count requests from 1, and ends
   * with their modes.
   */
  @Override
  public void negotiated(Revision revision, ElicitationModes modes) {
    reply.addHeader(SESSION, UUID.randomUUID() + modes.sessionSuffix());
  }

  @Override
  public void initialized() {}
}
