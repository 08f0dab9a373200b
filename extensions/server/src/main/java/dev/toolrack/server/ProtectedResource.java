package dev.toolrack.server;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.net.URI;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A toolset's endpoint, or the server as a whole, as RFC 9728 describes it to a client that must
 * sign in. It says the same whether or not the toolset exists.
 *
 * @param server the public URL, with no path
 */
record ProtectedResource(URI server, @Nullable String toolset) {
  static final String METADATA = "/.well-known/oauth-protected-resource";
  private static final Pattern ENDPOINT = Pattern.compile("/mcp/(?!\\.{1,2}/?$)([\\w.-]{1,128})/?");

  static ProtectedResource at(URI server, String path) {
    Matcher endpoint = ENDPOINT.matcher(path);
    return new ProtectedResource(server, endpoint.matches() ? endpoint.group(1) : null);
  }

  URI url() {
    return URI.create(server + path());
  }

  private String path() {
    return toolset == null ? "" : "/mcp/" + toolset;
  }

  Optional<String> scope() {
    return Optional.ofNullable(toolset).map(name -> "toolset:" + name);
  }

  String metadata(URI issuer) {
    ObjectNode json = AdminReply.object().put("resource", url().toString());
    json.putArray("authorization_servers").add(issuer.toString());
    json.putArray("bearer_methods_supported").add("header");
    scope().ifPresent(scope -> json.putArray("scopes_supported").add(scope));
    return Json.write(json);
  }

  /** Returns a refusal with the challenge of RFC 6750, which has no error if no token was sent. */
  StatusException refusal(int status, @Nullable String error, String message) {
    return new StatusException(
        status,
        message,
        "Bearer "
            + (error == null ? "" : "error=\"" + error + "\", ")
            + scope().map(scope -> "scope=\"" + scope + "\", ").orElse("")
            + "resource_metadata=\""
            + server
            + METADATA
            + path()
            + "\"");
  }
}
