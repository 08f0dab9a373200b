package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Secrets;
import dev.toolrack.Toolrack;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The admin API's operations on secrets, whose values only go in. */
final class AdminSecrets {
  private final Secrets secrets;

  AdminSecrets(Toolrack rack) {
    this.secrets = rack.secrets();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listSecrets",
            request -> new AdminPage(request).byName(secrets.names(), name -> name, this::json),
        "putSecret", this::put,
        "deleteSecret", this::delete);
  }

  private AdminReply put(AdminRequest request) {
    JsonNode fields = request.fields();
    String name = request.path("secret");
    String value = fields.get("value").asText();
    Optional<AllowedHosts> before = secrets.allowedHosts(name);
    if (fields.has("hosts")) {
      String[] hosts = AdminRequest.strings(fields.get("hosts"));
      secrets.put(name, value, hosts.length == 0 ? AllowedHosts.any() : AllowedHosts.of(hosts));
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
    ObjectNode json = AdminReply.object().put("name", name);
    secrets
        .allowedHosts(name)
        .orElse(AllowedHosts.any())
        .patterns()
        .forEach(json.putArray("hosts")::add);
    return json;
  }
}
