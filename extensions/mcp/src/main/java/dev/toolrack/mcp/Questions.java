package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Approval;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.wire.Revision;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the {@code params} of {@code elicitation/create}, and reads what the user chose. */
final class Questions {
  /** What a user made of a question. */
  enum Choice {
    YES,
    NO,
    NONE
  }

  /** A longer question would not be read, and a shortened one could hide what is approved. */
  private static final int MAX_CHARS = 20_000;

  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.[0-9]{1,3}){3}|\\[::1]");

  /** Controls, direction marks, odd spaces, and letters and marks that are drawn as nothing. */
  private static final Pattern UNSEEN =
      Pattern.compile(
          "[\\p{C}\\p{Z}\\u034f\\u115f\\u1160\\u17b4\\u17b5\\u180b-\\u180f\\u2800\\u3164\\uffa0"
              + "\\ufe00-\\ufe0f\\x{e0100}-\\x{e01ef}&&[^ ]]");

  /** It has a required field, so that a client which accepts forms unseen approves nothing. */
  private static final String FORM =
      "{\"type\":\"object\",\"properties\":{\"approve\":{\"type\":\"boolean\","
          + "\"title\":\"Run this call\"}},\"required\":[\"approve\"]}";

  private Questions() {}

  /** Returns null if the call is too long to be shown whole. */
  static @Nullable String approval(Approval request, Revision revision) {
    if (request.arguments().length() > MAX_CHARS) {
      return null;
    }
    JsonNode arguments = Json.parse(request.arguments());
    StringBuilder text = new StringBuilder("Approve this call of ").append(visible(request.tool()));
    text.append("?\n").append(visible(request.reason()));
    text.append(arguments.isEmpty() ? "\n\nIt has no arguments." : "\n\nArguments:");
    // One to a line, so that a value in a script that runs right to left cannot reorder the next.
    for (Map.Entry<String, JsonNode> argument : arguments.properties()) {
      String line = MessageWriter.quote(argument.getKey()) + ": " + Json.write(argument.getValue());
      text.append('\n').append(visible(line));
    }
    return text.length() > MAX_CHARS
        ? null
        : (revision.hasUrlElicitation() ? "{\"mode\":\"form\"," : "{")
            + "\"message\":"
            + MessageWriter.quote(text.toString())
            + ",\"requestedSchema\":"
            + FORM
            + "}";
  }

  /** Returns null unless the link is one that a user may be sent to. */
  static @Nullable String signIn(String link, Revision revision) {
    if (link.length() > MAX_CHARS || !isSafe(link)) {
      return null;
    }
    return "{\"mode\":\"url\",\"message\":\"Sign in, so that the tool can act for you.\","
        + (revision.isStateless() ? "" : "\"elicitationId\":\"" + UUID.randomUUID() + "\",")
        + "\"url\":"
        + MessageWriter.quote(URI.create(link).toASCIIString())
        + "}";
  }

  private static boolean isSafe(String link) {
    try {
      URI uri = new URI(link);
      return uri.getHost() != null
          && uri.getRawUserInfo() == null
          && ("https".equalsIgnoreCase(uri.getScheme())
              || ("http".equalsIgnoreCase(uri.getScheme())
                  && LOOPBACK.matcher(uri.getHost()).matches()));
    } catch (URISyntaxException e) {
      return false;
    }
  }

  static Choice choiceOnApproval(JsonNode answer) {
    JsonNode box = answer.path("content").path("approve");
    if (isAccepted(answer) && box.isBoolean()) {
      return box.booleanValue() ? Choice.YES : Choice.NO;
    }
    return "decline".equals(answer.path("action").textValue()) ? Choice.NO : Choice.NONE;
  }

  static boolean isAccepted(JsonNode answer) {
    return "accept".equals(answer.path("action").textValue());
  }

  /** Writes what cannot be seen as JSON's escapes, so that a JSON string keeps its meaning. */
  private static String visible(String text) {
    return UNSEEN
        .matcher(text)
        .replaceAll(
            found ->
                Matcher.quoteReplacement(
                    found
                        .group()
                        .chars()
                        .mapToObj(unit -> "\\u" + HexFormat.of().toHexDigits((char) unit))
                        .collect(Collectors.joining())));
  }
}
