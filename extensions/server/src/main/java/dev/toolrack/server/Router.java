package dev.toolrack.server;

import io.vertx.core.Handler;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Passes each request through the gate to the route for its path. It runs on an event loop. */
final class Router implements Handler<HttpServerRequest> {
  /**
   * Serves everything at and under one path. It must not block, and may throw a {@link
   * StatusException}.
   */
  interface Route {
    /** The {@code rest} of the path follows the route's own and a slash, and is often empty. */
    void serve(HttpServerRequest request, Access access, String rest);
  }

  private final RequestGate gate;
  private final TenantGate tenants;
  private final @Nullable TokenGate tokens;
  private final @Nullable SignInRoute signIns;
  private final ConnectionLimit connections;
  private final Map<String, Route> routes;
  private volatile boolean draining;

  Router(
      RequestGate gate,
      TenantGate tenants,
      @Nullable TokenGate tokens,
      @Nullable SignInRoute signIns,
      ConnectionLimit connections,
      Map<String, Route> routes) {
    this.gate = gate;
    this.tenants = tenants;
    this.tokens = tokens;
    this.signIns = signIns;
    this.connections = connections;
    this.routes = routes;
  }

  void drain() {
    draining = true;
  }

  @Override
  public void handle(HttpServerRequest request) {
    if (request.response().writeQueueFull()) {
      // The client sends requests and reads no answers, which would pile up here.
      request.connection().close();
      return;
    }
    try {
      route(request, Objects.requireNonNullElse(request.path(), ""));
    } catch (Throwable e) {
      StatusException.of(e).send(request);
    }
  }

  private void route(HttpServerRequest request, String path) {
    if (draining) {
      throw StatusException.shuttingDown();
    }
    // A load balancer's probe has no key, and often a Host of its own.
    if (path.equals("/health")
        && (request.method().equals(HttpMethod.GET) || request.method().equals(HttpMethod.HEAD))) {
      request.response().putHeader("Content-Type", "application/json").end("{\"status\":\"ok\"}");
      return;
    }
    gate.checkHost(request);
    // The page's form comes with no origin, and the state in its query is tied to one user.
    if (signIns != null && SignInRoute.serves(path)) {
      signIns.serve(request, path);
      return;
    }
    gate.checkOrigin(request);
    if (RequestGate.answerPreflight(request)
        || (tokens != null && tokens.serveMetadata(request, path))) {
      return;
    }
    if (tokens != null) {
      String presented = RequestGate.presented(request);
      if (presented == null || !ApiKeys.isKey(presented)) {
        tokens.authenticate(request, path, presented, access -> serve(request, path, access));
        return;
      }
    }
    Optional<String> tenantKey = gate.tenantKey(request);
    if (tenantKey.isPresent()) {
      tenants.authenticate(request, tenantKey.get(), access -> serve(request, path, access));
    } else {
      serve(request, path, gate.authenticate(request));
    }
  }

  private void serve(HttpServerRequest request, String path, Access access) {
    connections.claim(request.connection(), access);
    for (Map.Entry<String, Route> route : routes.entrySet()) {
      int end = route.getKey().length();
      if (path.startsWith(route.getKey()) && (path.length() == end || path.charAt(end) == '/')) {
        route.getValue().serve(request, access, path.substring(Math.min(end + 1, path.length())));
        return;
      }
    }
    throw new StatusException(404, "Nothing is at this path. MCP is at /mcp and /mcp/<toolset>.");
  }
}
