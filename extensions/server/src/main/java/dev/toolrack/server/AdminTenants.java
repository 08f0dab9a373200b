package dev.toolrack.server;

import dev.toolrack.Tenants;
import java.util.Map;
import java.util.function.Function;

/** The admin API's operations on the tenants themselves, which need the rack's key. */
final class AdminTenants {
  private final Tenants tenants;
  private final AdminScope scope;

  AdminTenants(Tenants tenants, AdminScope scope) {
    this.tenants = tenants;
    this.scope = scope;
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of("listTenants", this::list, "deleteTenant", this::delete);
  }

  private AdminReply list(AdminRequest request) {
    scope.checkIsRacksKey();
    return new AdminPage(request)
        .byName(tenants.list(), id -> id, id -> AdminReply.object().put("id", id));
  }

  private AdminReply delete(AdminRequest request) {
    scope.checkIsRacksKey();
    String id = request.path("tenant");
    // A store may refuse to look for text that no id can have.
    if (id.chars().anyMatch(Character::isISOControl) || !tenants.remove(id)) {
      throw request.notFound("tenant");
    }
    return AdminReply.NO_CONTENT;
  }
}
