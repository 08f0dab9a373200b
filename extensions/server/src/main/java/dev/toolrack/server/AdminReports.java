package dev.toolrack.server;

import dev.toolrack.Executions;
import dev.toolrack.Rack;
import dev.toolrack.ToolView;
import dev.toolrack.Verdict;
import dev.toolrack.inventory.Inventory;
import dev.toolrack.json.Json;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The admin API's reports: the log of calls, and the inventory. */
final class AdminReports {
  private final Rack rack;
  private final boolean confined;

  AdminReports(AdminScope scope) {
    this.rack = scope.rack();
    this.confined = scope.confined();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listExecutions", this::executions,
        "getInventory", this::inventory,
        "getInventorySchema", request -> AdminReply.ok(Inventory.schemaJson()));
  }

  private AdminReply executions(AdminRequest request) {
    Executions query = rack.executions();
    query = request.query("tool").map(query::tool).orElse(query);
    query = request.query("caller").map(query::caller).orElse(query);
    query = request.query("verdict").map(AdminReports::verdict).map(query::verdict).orElse(query);
    query = time(request, "since").map(query::since).orElse(query);
    query = time(request, "until").map(query::until).orElse(query);
    return new AdminPage(request)
        .byAge(
            query,
            call ->
                confined ? AdminScope.withoutInternals(call.toJson()) : Json.parse(call.toJson()));
  }

  private static Verdict verdict(String name) {
    try {
      return Verdict.valueOf(name);
    } catch (IllegalArgumentException e) {
      throw new StatusException(400, "verdict must be one of " + List.of(Verdict.values()) + ".");
    }
  }

  private static Optional<Instant> time(AdminRequest request, String name) {
    // An offset's + that was not encoded arrives as a space.
    Optional<String> text = request.query(name).map(time -> time.replace(' ', '+'));
    try {
      // A year of more than four digits has a sign, and may be past what a store can compare.
      if (text.isEmpty() || text.get().matches("[0-9].*")) {
        return text.map(time -> OffsetDateTime.parse(time).toInstant());
      }
      throw notATime(name);
    } catch (DateTimeParseException e) {
      throw notATime(name);
    }
  }

  private static StatusException notATime(String name) {
    return new StatusException(
        400, name + " must be a time with its zone, such as 2026-01-31T09:00:00Z.");
  }

  private AdminReply inventory(AdminRequest request) {
    String namespace =
        request
            .query("namespace")
            .orElseThrow(
                () ->
                    new StatusException(
                        400, "The query needs a namespace, such as namespace=shop.example."));
    ToolView view = AdminTools.view(rack, request.query("toolset").orElse(null));
    try {
      return AdminReply.ok(Inventory.of(view, namespace).toJson());
    } catch (IllegalArgumentException e) {
      throw new StatusException(400, String.valueOf(e.getMessage()));
    }
  }
}
