package dev.toolrack.server;

import dev.toolrack.Caller;
import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.oauth.OAuth;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin API's operations on the users who have signed in to upstream APIs. */
record AdminSignIns(Rack rack, @Nullable OAuth oauth) {
  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of("listSignIns", this::list, "deleteSignIn", this::delete);
  }

  private OAuth installed() {
    if (oauth == null) {
      throw new StatusException(
          404, "This server has no sign-ins. Its host can add them with signIns.");
    }
    return oauth;
  }

  private AdminReply list(AdminRequest request) {
    return new AdminPage(request)
        .byName(
            installed().connections(rack),
            one -> one.secret() + " " + one.user(),
            one ->
                AdminReply.object()
                    .put("secret", one.secret())
                    .put("user", one.user())
                    .put("since", one.since().toString()));
  }

  private AdminReply delete(AdminRequest request) {
    Caller user =
        Caller.of(request.path("user")).inTenant(rack instanceof Tenant own ? own.id() : null);
    if (!installed().disconnect(request.path("name"), user)) {
      throw request.notFound("user");
    }
    return AdminReply.NO_CONTENT;
  }
}
