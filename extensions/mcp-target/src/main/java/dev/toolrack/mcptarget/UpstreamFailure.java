package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.Verdict;
import java.util.Optional;
import java.util.regex.Pattern;

/** Why a request gave no result. The message is for the model, and names no host or program. */
final class UpstreamFailure extends Exception {
  private static final int UNSUPPORTED_REVISION = -32022;
  private static final int MAX_QUOTED = 2000;
  private static final Pattern ABOUT_THE_SESSION =
      Pattern.compile("(?i)session|not initialized|protocol version");

  /** How far the request came. */
  enum Kind {
    /** The server could not be reached or started. */
    UNREACHABLE,
    /** The connection or the process ended before the answer. */
    BROKEN,
    /** The server answered, with an error or with something that is no answer. */
    ANSWERED,
    /** A limit of the host's ended the request. */
    LIMITED
  }

  private final Kind kind;
  private final Verdict verdict;
  private final int status;
  private final transient JsonNode error;

  private UpstreamFailure(Kind kind, Verdict verdict, String message, int status, JsonNode error) {
    super(message, null, false, false);
    this.kind = kind;
    this.verdict = verdict;
    this.status = status;
    this.error = error;
  }

  static UpstreamFailure of(Kind kind, String message) {
    return new UpstreamFailure(kind, Verdict.UPSTREAM_ERROR, message, 0, MissingNode.getInstance());
  }

  static UpstreamFailure limit(Verdict verdict, String message) {
    return new UpstreamFailure(Kind.LIMITED, verdict, message, 0, MissingNode.getInstance());
  }

  static UpstreamFailure tooLarge(long limit) {
    return limit(
        Verdict.LIMIT_EXCEEDED, "The MCP server sent more than the limit of " + limit + " bytes.");
  }

  static UpstreamFailure invalid() {
    return of(Kind.ANSWERED, "The MCP server's answer is not one that the protocol allows.");
  }

  static UpstreamFailure connectionEnded() {
    return of(Kind.BROKEN, "The connection to the MCP server ended before its answer.");
  }

  /** The server answered with a JSON-RPC error. */
  static UpstreamFailure rpc(JsonNode error) {
    return new UpstreamFailure(
        Kind.ANSWERED,
        Verdict.UPSTREAM_ERROR,
        "The MCP server answered with error " + error.path("code").asInt() + quoted(error),
        0,
        error);
  }

  /** The server answered with another status than success, and perhaps a JSON-RPC error. */
  static UpstreamFailure http(int status, JsonNode error, String advice) {
    return new UpstreamFailure(
        Kind.ANSWERED,
        Verdict.UPSTREAM_ERROR,
        "The MCP server answered HTTP " + status + quoted(error) + advice,
        status,
        error);
  }

  /** A long message is left out whole, since cutting it could leave half a secret unredacted. */
  private static String quoted(JsonNode error) {
    String message = error.path("message").asText("").strip();
    return message.isEmpty() || message.length() > MAX_QUOTED
        ? "."
        : ": " + message + (message.endsWith(".") ? "" : ".");
  }

  Kind kind() {
    return kind;
  }

  Verdict verdict() {
    return verdict;
  }

  boolean isUnauthorized() {
    return status == 401;
  }

  /** Returns whether the server has forgotten the session. Many say so with 400 in place of 404. */
  boolean isSessionLost() {
    return status == 404
        || error.path("code").asInt() == UNSUPPORTED_REVISION
        || (status == 400
            && (!error.isObject()
                || ABOUT_THE_SESSION.matcher(error.path("message").asText()).find()));
  }

  /** Returns the revisions that the server offers, if it has refused the one that it was sent. */
  Optional<JsonNode> offeredRevisions() {
    return Optional.of(error.at("/data/supported"))
        .filter(offered -> offered.isArray() && error.path("code").asInt() == UNSUPPORTED_REVISION);
  }
}
