package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Verdict;
import dev.toolrack.json.Nodes;
import dev.toolrack.mcp.wire.Product;
import dev.toolrack.mcp.wire.Revision;
import dev.toolrack.mcptarget.UpstreamFailure.Kind;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds out which generation of the protocol a server speaks, and opens a session if it needs one.
 */
final class Handshake {
  private static final Revision STATELESS = Revision.V2026_07_28;
  private static final Revision LAST_WITH_SESSIONS = Revision.V2025_11_25;
  private static final Duration LONGEST_PROBE = Duration.ofSeconds(5);

  private final Wire wire;
  private final LongSupplier ids;
  private final UpstreamCall call;

  Handshake(Wire wire, LongSupplier ids, UpstreamCall call) {
    this.wire = wire;
    this.ids = ids;
    this.call = call;
  }

  /** Adds what every request of the stateless revision must say. */
  static ObjectNode describeClient(ObjectNode params) {
    ObjectNode meta = params.withObjectProperty("_meta");
    meta.put("io.modelcontextprotocol/protocolVersion", STATELESS.date());
    meta.putObject("io.modelcontextprotocol/clientCapabilities");
    meta.set("io.modelcontextprotocol/clientInfo", clientInfo());
    return params;
  }

  /** Returns the cheapest request that a server of this revision must answer. */
  static Outgoing signOfLife(long id, @Nullable Revision revision) {
    ObjectNode params = JsonNodeFactory.instance.objectNode();
    return revision == STATELESS
        ? Outgoing.request(id, "server/discover", describeClient(params), revision, Map.of())
        : Outgoing.request(id, "ping", params, revision, Map.of());
  }

  private static ObjectNode clientInfo() {
    return JsonNodeFactory.instance
        .objectNode()
        .put("name", Product.NAME)
        .put("version", Product.VERSION);
  }

  /** Returns the revision, or nothing if the server is of the older generation or keeps silent. */
  Optional<Revision> probe() throws UpstreamFailure, InterruptedException {
    Duration half = call.ownLimit().dividedBy(2);
    call.limitStep(half.compareTo(LONGEST_PROBE) < 0 ? half : LONGEST_PROBE);
    try {
      return discover();
    } catch (UpstreamFailure e) {
      if (e.kind() == Kind.BROKEN || (e.verdict() == Verdict.TIMEOUT && !call.isOver())) {
        return Optional.empty();
      }
      throw e;
    } finally {
      call.limitStep(null);
    }
  }

  private Optional<Revision> discover() throws UpstreamFailure, InterruptedException {
    for (boolean first = true; ; first = false) {
      try {
        JsonNode offered =
            wire.ask(signOfLife(ids.getAsLong(), STATELESS), call).path("supportedVersions");
        return offersStateless(offered) ? Optional.of(STATELESS) : Optional.empty();
      } catch (UpstreamFailure e) {
        if (e.kind() != Kind.ANSWERED || e.isUnauthorized()) {
          throw e;
        }
        // Behind one URL, a node that has the revision may stand beside one that lacks it.
        if (!first || e.offeredRevisions().filter(Handshake::offersStateless).isEmpty()) {
          return Optional.empty();
        }
      }
    }
  }

  private static boolean offersStateless(JsonNode offered) {
    return Nodes.values(offered).anyMatch(date -> date.asText().equals(STATELESS.date()));
  }

  Revision initialize() throws UpstreamFailure, InterruptedException {
    ObjectNode params =
        JsonNodeFactory.instance.objectNode().put("protocolVersion", LAST_WITH_SESSIONS.date());
    params.putObject("capabilities");
    params.set("clientInfo", clientInfo());
    JsonNode result;
    try {
      result =
          wire.ask(Outgoing.request(ids.getAsLong(), "initialize", params, null, Map.of()), call);
    } catch (UpstreamFailure e) {
      if (e.kind() != Kind.ANSWERED || e.isUnauthorized()) {
        throw e;
      }
      // A server that has only the stateless revision may have been too slow for the probe.
      return discover().orElseThrow(() -> e);
    }
    Revision revision =
        Revision.of(result.path("protocolVersion").asText())
            .filter(known -> !known.isStateless())
            .orElseThrow(
                () ->
                    UpstreamFailure.of(
                        Kind.ANSWERED,
                        "The MCP server speaks no revision of the protocol that the host does."));
    wire.tell(Outgoing.initialized(revision), call);
    return revision;
  }
}
