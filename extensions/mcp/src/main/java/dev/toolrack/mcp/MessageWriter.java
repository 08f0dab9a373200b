package dev.toolrack.mcp;

import dev.toolrack.mcp.wire.Revision;
import java.util.HexFormat;

/**
 * Writes messages as one line of text each. Schemas and results are JSON text already, so joining
 * text spares parsing them only to write them again.
 */
final class MessageWriter {
  private static final int BRIEF = 100;
  private static final HexFormat HEX = HexFormat.of();

  private final String serverInfo;
  private final String metaTail;
  private final String statelessTail;
  private final String capabilities;

  MessageWriter(McpSettings settings) {
    serverInfo =
        "{\"name\":" + quote(settings.name()) + ",\"version\":" + quote(settings.version()) + "}";
    metaTail = ",\"_meta\":{\"io.modelcontextprotocol/serverInfo\":" + serverInfo + "}}}";
    statelessTail = ",\"resultType\":\"complete\"" + metaTail;
    capabilities =
        "\"capabilities\":{\"tools\":{\"listChanged\":true}}"
            + (settings.instructions().isEmpty()
                ? ""
                : ",\"instructions\":" + quote(settings.instructions()));
  }

  /** Starts a response. Append at least one member of its result, and then {@link #end} it. */
  static StringBuilder begin(String id) {
    return begin(new StringBuilder(512), id);
  }

  /** Starts a response with room for its members, so that a large one is not copied to grow. */
  StringBuilder begin(String id, long memberChars) {
    long chars = 64 + id.length() + memberChars + statelessTail.length();
    return begin(new StringBuilder((int) Math.min(chars, Integer.MAX_VALUE)), id);
  }

  private static StringBuilder begin(StringBuilder out, String id) {
    return out.append("{\"jsonrpc\":\"2.0\",\"id\":").append(id).append(",\"result\":{");
  }

  String end(StringBuilder response, Revision revision) {
    return response.append(revision.isStateless() ? statelessTail : "}}").toString();
  }

  /**
   * Ends a result that a client might cache. Views are live and differ by caller, so it may not.
   */
  String endUncacheable(StringBuilder response, Revision revision) {
    return end(
        revision.isStateless()
            ? response.append(",\"ttlMs\":0,\"cacheScope\":\"private\"")
            : response,
        revision);
  }

  String inputRequired(String id, String members) {
    return begin(id)
        .append("\"resultType\":\"input_required\",")
        .append(members)
        .append(metaTail)
        .toString();
  }

  String initialized(String id, Revision revision) {
    StringBuilder out = begin(id).append("\"protocolVersion\":").append(quote(revision.date()));
    return end(
        out.append(",\"serverInfo\":").append(serverInfo).append(',').append(capabilities),
        revision);
  }

  String discovered(String id, Revision revision) {
    StringBuilder out = begin(id).append("\"supportedVersions\":").append(Revision.ALL_AS_JSON);
    return endUncacheable(out.append(',').append(capabilities), revision);
  }

  static String result(String id, String members) {
    return begin(id).append(members).append("}}").toString();
  }

  static String notification(String method, String members) {
    return "{\"jsonrpc\":\"2.0\",\"method\":\"notifications/"
        + method
        + "\",\"params\":{"
        + members
        + "}}";
  }

  static String quote(String text) {
    return quote(new StringBuilder(text.length() + 2), text).toString();
  }

  static StringBuilder quote(StringBuilder out, String text) {
    out.append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        out.append('\\').append(c);
      } else if (c == '\n') {
        out.append("\\n");
      } else if (c < ' ' || Character.isSurrogate(c)) {
        // Half a surrogate pair has no UTF-8 form, and survives only as an escape.
        out.append("\\u").append(HEX.toHexDigits(c));
      } else {
        out.append(c);
      }
    }
    return out.append('"');
  }

  /** Returns how many characters {@link #quote} writes. It is no less than {@link #embed} does. */
  static long quotedLength(String text) {
    long length = text.length() + 2L;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\' || c == '\n') {
        length += 1;
      } else if (c < ' ' || Character.isSurrogate(c)) {
        length += 5;
      }
    }
    return length;
  }

  /**
   * Appends valid JSON, in which a line break is white space and a surrogate is within a string.
   */
  static StringBuilder embed(StringBuilder out, String json) {
    int from = 0;
    for (int i = 0; i < json.length(); i++) {
      char c = json.charAt(i);
      if (c == '\n' || c == '\r' || Character.isSurrogate(c)) {
        out.append(json, from, i).append(c < ' ' ? "" : "\\u" + HEX.toHexDigits(c));
        from = i + 1;
      }
    }
    return from == 0 ? out.append(json) : out.append(json, from, json.length());
  }

  /** Cuts a client's own text before an error repeats it. */
  static String brief(String text) {
    return text.length() <= BRIEF ? text : text.substring(0, BRIEF) + "...";
  }
}
