package dev.toolrack.server;

import dev.toolrack.mcp.McpSettings;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a request must pass before any route sees it or its body is read. */
final class RequestGate {
  private static final String BEARER = "Bearer ";

  private final @Nullable ApiKeys keys;
  private final Set<String> hosts;
  private final McpSettings settings;

  /** With no keys, nobody is asked for one. */
  RequestGate(@Nullable ApiKeys keys, Set<String> hosts, McpSettings settings) {
    this.keys = keys;
    this.hosts = Set.copyOf(hosts);
    this.settings = settings;
  }

  /** Keeps out web pages, which can reach a server on their visitor's machine or network. */
  void checkHost(HttpServerRequest request) {
    HostAndPort authority = request.authority();
    if (authority == null || !allowsHost(authority.host())) {
      throw new StatusException(
          403, "This Host is not allowed. The server can list it with allowHost.");
    }
  }

  void checkOrigin(HttpServerRequest request) {
    String origin = request.getHeader(HttpHeaders.ORIGIN);
    if (origin != null) {
      if (!settings.allowsOrigin(origin, request.getHeader(HttpHeaders.HOST))) {
        throw new StatusException(
            403, "This Origin is not allowed. The server can list it with allowOrigin.");
      }
      request
          .response()
          .putHeader("Access-Control-Allow-Origin", origin)
          .putHeader(
              "Access-Control-Expose-Headers",
              "Location, Mcp-Session-Id, Retry-After, WWW-Authenticate")
          .putHeader("Vary", "Origin");
    }
  }

  /** An address is always allowed: DNS rebinding needs a name. */
  boolean allowsHost(String host) {
    return isAddress(host)
        || host.equalsIgnoreCase("localhost")
        || hosts.contains(host.toLowerCase(Locale.ROOT));
  }

  private static boolean isAddress(String host) {
    for (int i = 0; i < host.length(); i++) {
      char c = host.charAt(i);
      if (c != '.' && (c < '0' || c > '9')) {
        return host.startsWith("[") && host.endsWith("]");
      }
    }
    return !host.isEmpty();
  }

  /** Answers a browser's question about an allowed origin, which comes without a key. */
  static boolean answerPreflight(HttpServerRequest request) {
    if (!request.method().equals(HttpMethod.OPTIONS)
        || !request.headers().contains(HttpHeaders.ORIGIN)) {
      return false;
    }
    request
        .response()
        .setStatusCode(204)
        .putHeader("Access-Control-Allow-Methods", "GET, POST, PUT, PATCH, DELETE")
        .putHeader(
            "Access-Control-Allow-Headers",
            String.join(", ", request.headers().getAll("Access-Control-Request-Headers")))
        .putHeader("Access-Control-Max-Age", "600")
        .end();
    return true;
  }

  /** Returns the request's key if that names a tenant, whose keys may have to be read first. */
  Optional<String> tenantKey(HttpServerRequest request) {
    return keys == null
        ? Optional.empty()
        : Optional.of(presentedKey(request)).filter(key -> ApiKeys.tenantOf(key).isPresent());
  }

  Access authenticate(HttpServerRequest request) {
    ApiKeys known = keys;
    if (known == null) {
      return KeyAccess.ANONYMOUS;
    }
    return KeyAccess.verified(known, presentedKey(request), () -> {});
  }

  private static String presentedKey(HttpServerRequest request) {
    String key = presented(request);
    if (key == null) {
      throw new StatusException(401, "Send an API key as X-API-Key or as a bearer token.");
    }
    return key;
  }

  /** Returns the request's API key or token, if it has one. */
  static @Nullable String presented(HttpServerRequest request) {
    String key = request.getHeader("X-API-Key");
    if (key != null) {
      return key;
    }
    String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
    return authorization != null && authorization.regionMatches(true, 0, BEARER, 0, BEARER.length())
        ? authorization.substring(BEARER.length()).strip()
        : null;
  }
}
