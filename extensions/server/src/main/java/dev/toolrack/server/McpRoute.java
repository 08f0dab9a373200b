package dev.toolrack.server;

import dev.toolrack.Mode;
import dev.toolrack.Rack;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.mcp.McpEndpoint;
import io.vertx.core.http.HttpServerRequest;
import org.jspecify.annotations.Nullable;

/** Serves every tool at the route's own path, and each toolset under it. */
final class McpRoute implements Router.Route {
  private final Toolrack rack;
  private final McpEndpoint endpoint;
  private final int maxBodyBytes;
  private final @Nullable Mode mode;

  McpRoute(Toolrack rack, McpEndpoint endpoint, int maxBodyBytes, @Nullable Mode mode) {
    this.mode = mode;
    this.rack = rack;
    this.endpoint = endpoint;
    this.maxBodyBytes = maxBodyBytes;
  }

  @Override
  public void serve(HttpServerRequest request, Access authenticated, String rest) {
    String toolset =
        rest.isEmpty() ? null : rest.substring(0, rest.length() - (rest.endsWith("/") ? 1 : 0));
    Access access = authenticated.to(toolset);
    access.checkMayUseToolset();
    Rack scope = access.tenant().<Rack>map(rack::tenant).orElse(rack);
    if (toolset != null && scope.toolsets().get(toolset).isEmpty()) {
      throw new StatusException(404, "There is no toolset of this name.");
    }
    ToolView own = toolset == null ? scope.view() : scope.view(toolset);
    ToolView view = (mode == null ? own : own.withMode(mode)).as(access.caller());
    RequestBody.read(
        request,
        access,
        endpoint.budgets(),
        maxBodyBytes,
        upload -> {
          Runnable disconnected =
              endpoint.handleUpload(view, upload, new VertxExchange(request, access));
          request.response().closeHandler(closed -> disconnected.run());
        });
  }
}
