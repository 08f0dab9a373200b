package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Approval;
import dev.toolrack.Approvals;
import dev.toolrack.json.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The admin API's operations on calls that wait for a person. */
final class AdminApprovals {
  private final AdminScope scope;
  private final Approvals approvals;

  AdminApprovals(AdminScope scope) {
    this.scope = scope;
    this.approvals = scope.rack().approvals();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listApprovals", this::list,
        "getApproval", this::get,
        "approveCall",
            request -> decide(request, (id, fields) -> approvals.approve(id, decider(fields))),
        "denyCall",
            request ->
                decide(
                    request,
                    (id, fields) ->
                        approvals.deny(id, decider(fields), fields.path("reason").asText())),
        "resumeCall", this::resume);
  }

  private AdminReply list(AdminRequest request) {
    List<Approval> oldestFirst =
        approvals.list().stream().sorted(Comparator.comparing(AdminApprovals::position)).toList();
    return new AdminPage(request)
        .byName(oldestFirst, AdminApprovals::position, approval -> Json.parse(approval.toJson()));
  }

  /** Sorts as text in the order of time. */
  private static String position(Approval approval) {
    return String.format(
        Locale.ROOT, "%015d.%s", approval.requested().toEpochMilli(), approval.id());
  }

  private AdminReply get(AdminRequest request) {
    return AdminReply.ok(
        approvals
            .get(request.path("approval"))
            .orElseThrow(() -> request.notFound("approval"))
            .toJson());
  }

  private static AdminReply decide(
      AdminRequest request, BiFunction<String, JsonNode, Approval> decision) {
    JsonNode fields = request.hasBody() ? request.fields() : AdminReply.object();
    try {
      return AdminReply.ok(decision.apply(request.path("approval"), fields).toJson());
    } catch (IllegalStateException e) {
      throw new StatusException(409, String.valueOf(e.getMessage()));
    }
  }

  /** A key's name has no space, so what the request adds cannot pass for another key. */
  private String decider(JsonNode fields) {
    String person = fields.path("onBehalfOf").textValue();
    return scope.caller().id() + (person == null ? "" : " for " + person);
  }

  private AdminReply resume(AdminRequest request) {
    String result = approvals.resume(request.path("approval")).toJson();
    return scope.confined()
        ? AdminReply.ok(AdminScope.withoutInternals(result))
        : AdminReply.ok(result);
  }
}
