package dev.toolrack.server;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.toolrack.Toolrack;
import dev.toolrack.mcp.memory.MemoryBudgets;
import dev.toolrack.mcp.trace.TraceContext;
import dev.toolrack.oauth.OAuth;
import io.vertx.core.http.HttpServerRequest;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The admin API: finds a request's operation, and hands it to a worker. */
final class AdminRoute implements Router.Route {
  static final String PATH = "/api/v1";

  private final AdminDocument document = new AdminDocument();
  private final Toolrack rack;
  private final @Nullable OAuth oauth;
  private final AdminSettings settings;
  private final AdminWorkers workers;
  private final MemoryBudgets budgets;

  AdminRoute(
      Toolrack rack,
      @Nullable OAuth oauth,
      AdminSettings settings,
      AdminWorkers workers,
      MemoryBudgets budgets) {
    this.budgets = budgets;
    this.settings = settings;
    this.workers = workers;
    this.rack = rack;
    this.oauth = oauth;
  }

  /** Runs on a worker, since it may read a tenant from the store. */
  private AdminReply handle(String operation, Access access, AdminRequest request) {
    AdminScope scope = AdminScope.of(rack, access, request.query(AdminScope.PARAMETER));
    Map<String, Function<AdminRequest, AdminReply>> handlers = new HashMap<>();
    handlers.put("getOpenApiDocument", any -> AdminReply.ok(document.text()));
    handlers.putAll(new AdminTools(scope).handlers());
    handlers.putAll(new AdminImports(scope.rack(), settings).handlers());
    handlers.putAll(new AdminMcpServers(scope, settings).handlers());
    handlers.putAll(new AdminConnectors(scope.rack()).handlers());
    handlers.putAll(new AdminToolsets(scope.rack()).handlers());
    handlers.putAll(new AdminSecrets(scope).handlers());
    handlers.putAll(new AdminSignIns(scope.rack(), oauth).handlers());
    handlers.putAll(new AdminReports(scope).handlers());
    handlers.putAll(new AdminApprovals(scope).handlers());
    handlers.putAll(new AdminTenants(rack.tenants(), scope).handlers());
    return requireNonNull(handlers.get(operation), operation).apply(request);
  }

  @Override
  public void serve(HttpServerRequest request, Access access, String rest) {
    access.checkIsAdmin();
    // Splitting drops a final slash.
    List<String> segments =
        Stream.of(rest.split("/"))
            .map(segment -> AdminRequest.decode(segment.replace("+", "%2B")))
            .toList();
    AdminDocument.Operation operation = find(request, segments);
    Map<String, String> path = operation.match(segments).orElseThrow();
    String query = Objects.requireNonNullElse(request.query(), "");
    Map<String, String> trace =
        TraceContext.read(name -> VertxExchange.joined(request.headers(), name));
    RequestBody.read(
        request,
        access,
        budgets,
        segments.get(0).equals("imports") ? settings.maxImportBytes() : settings.maxBodyBytes(),
        upload ->
            workers.answer(
                request,
                access,
                upload.finish(),
                body ->
                    handle(
                        operation.id(),
                        access,
                        new AdminRequest(operation, path, query, body, trace))));
  }

  private AdminDocument.Operation find(HttpServerRequest request, List<String> segments) {
    List<AdminDocument.Operation> atPath =
        document.operations().stream()
            .filter(operation -> operation.match(segments).isPresent())
            .toList();
    if (atPath.isEmpty()) {
      throw new StatusException(
          404, "Nothing is at this path. " + PATH + "/openapi.json lists the routes.");
    }
    for (AdminDocument.Operation operation : atPath) {
      if (operation.method().equals(request.method().name())) {
        return operation;
      }
    }
    String allowed = atPath.stream().map(AdminDocument.Operation::method).collect(joining(", "));
    request.response().putHeader("Allow", allowed);
    throw new StatusException(405, "This path takes " + allowed + ".");
  }
}
