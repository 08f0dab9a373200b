package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Secret;
import dev.toolrack.Secrets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The admin API's operations on secrets, whose values only go in. */
final class AdminSecrets {
  private final AdminScope scope;
  private final Secrets secrets;

  AdminSecrets(AdminScope scope) {
    this.scope = scope;
    this.secrets = scope.rack().secrets();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listSecrets",
        request -> new AdminPage(request).byName(secrets.names(), name -> name, this::json),
        "putSecret",
        this::put,
        "deleteSecret",
        this::delete,
        "listPerTenantSecrets",
        this::listPerTenant,
        "putPerTenantSecret",
        this::putPerTenant);
  }

  private AdminReply listPerTenant(AdminRequest request) {
    return new AdminPage(request)
        .byName(
            List.copyOf(secrets.perTenant().entrySet()),
            Map.Entry::getKey,
            declared -> json(declared.getKey(), declared.getValue()));
  }

  private AdminReply putPerTenant(AdminRequest request) {
    scope.checkIsRacksKey();
    String name = request.path("name");
    AllowedHosts hosts = hostsOf(request.fields());
    boolean existed = secrets.perTenant().containsKey(name);
    secrets.perTenant(name, hosts);
    return existed ? AdminReply.ok(json(name, hosts)) : AdminReply.created(null, json(name, hosts));
  }

  private static AllowedHosts hostsOf(JsonNode fields) {
    String[] hosts = AdminRequest.strings(fields.path("hosts"));
    return hosts.length == 0 ? AllowedHosts.any() : AllowedHosts.of(hosts);
  }

  private AdminReply put(AdminRequest request) {
    JsonNode fields = request.fields();
    String name = request.path("secret");
    String value = fields.get("value").asText();
    Optional<AllowedHosts> before = secrets.allowedHosts(name);
    if (fields.has("oauth")) {
      secrets.put(name, Secret.ofType("oauth", fields.get("oauth"), value, hostsOf(fields)));
    } else if (secrets.settings(name).isPresent()) {
      throw new StatusException(
          409, "This secret is an OAuth client. Send its settings again, or delete it first.");
    } else if (fields.has("hosts")) {
      secrets.put(name, value, hostsOf(fields));
    } else if (before.isPresent() && !before.get().equals(AllowedHosts.any())) {
      throw new StatusException(
          409,
          "This secret is bound to "
              + before.get()
              + ". Send those hosts again, or \"hosts\": [] for any host.");
    } else {
      secrets.put(name, value);
    }
    return before.isPresent() ? AdminReply.ok(json(name)) : AdminReply.created(null, json(name));
  }

  private AdminReply delete(AdminRequest request) {
    if (!secrets.remove(request.path("secret"))) {
      throw request.notFound("secret");
    }
    return AdminReply.NO_CONTENT;
  }

  private JsonNode json(String name) {
    ObjectNode json = json(name, secrets.allowedHosts(name).orElse(AllowedHosts.any()));
    secrets
        .settings(name)
        .ifPresent(typed -> json.set(typed.path("type").asText(), typed.get("settings")));
    return json;
  }

  private static ObjectNode json(String name, AllowedHosts hosts) {
    ObjectNode json = AdminReply.object().put("name", name);
    hosts.patterns().forEach(json.putArray("hosts")::add);
    return json;
  }
}
