package dev.toolrack.server;

import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.Toolrack;
import dev.toolrack.oauth.SignInException;
import dev.toolrack.oauth.TokenIssuer;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.HttpServerRequest;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks an issuer's tokens off the event loops, and tells clients where to get one. */
final class TokenGate {
  private static final int MAX_REMEMBERED = 10_000;

  /** After this a token is checked again, since its key may have been withdrawn. */
  private static final long REMEMBERED_NANOS = Duration.ofMinutes(1).toNanos();

  /** The callers that the server and the command line name themselves. */
  private static final Pattern OUR_OWN =
      Pattern.compile("anonymous|(?:rack|cli|stdio):.*", Pattern.DOTALL);

  private record Presented(String token, ProtectedResource resource) {}

  private record Checked(TokenIssuer.Token token, long at) {}

  private final Toolrack rack;
  private final ApiKeys racksKeys;
  private final TokenIssuer issuer;
  private final Function<HttpServerRequest, URI> publicUrl;
  private final TenantGate tenants;
  private final BlockingSteps checkers;
  private final Map<Presented, Checked> remembered = new ConcurrentHashMap<>();

  TokenGate(
      Toolrack rack,
      TokenIssuer issuer,
      Function<HttpServerRequest, URI> publicUrl,
      TenantGate tenants,
      int maxWaiting) {
    this.rack = rack;
    this.racksKeys = ApiKeys.of(rack);
    this.issuer = issuer;
    this.publicUrl = publicUrl;
    this.tenants = tenants;
    this.checkers = new BlockingSteps("toolrack-tokens", maxWaiting);
  }

  /**
   * Answers a request for the metadata, which needs no credential, and returns whether it was one.
   */
  boolean serveMetadata(HttpServerRequest request, String path) {
    if (!path.startsWith(ProtectedResource.METADATA) || !request.method().equals(HttpMethod.GET)) {
      return false;
    }
    String rest = path.substring(ProtectedResource.METADATA.length());
    ProtectedResource resource = ProtectedResource.at(publicUrl.apply(request), rest);
    if (!rest.isEmpty() && resource.toolset() == null) {
      throw new StatusException(404, "Only a toolset, at /mcp/<toolset>, takes tokens.");
    }
    request
        .response()
        .putHeader("Content-Type", "application/json")
        .end(resource.metadata(issuer.url()));
    return true;
  }

  /** Runs {@code then} on this event loop, at once or later, or refuses the request. */
  void authenticate(
      HttpServerRequest request, String path, @Nullable String token, Consumer<Access> then) {
    ProtectedResource resource = ProtectedResource.at(publicUrl.apply(request), path);
    if (token == null) {
      throw resource.refusal(
          401, null, "Sign in, or send an API key as X-API-Key or as a bearer token.");
    }
    Presented presented = new Presented(token, resource);
    Checked known = remembered.get(presented);
    if (known != null && System.nanoTime() - known.at() < REMEMBERED_NANOS) {
      TenantGate.Admission admission = admissionOf(known.token(), resource);
      known
          .token()
          .caller()
          .tenant()
          .ifPresentOrElse(
              id -> tenants.enter(request, id, () -> {}, admission, then),
              () -> admitToRack(request, admission, then));
      return;
    }
    Vertx vertx = Vertx.currentContext().owner();
    checkers.run(
        request,
        () -> {
          TokenIssuer.Token valid = verify(token, resource);
          if (remembered.size() >= MAX_REMEMBERED) {
            remembered.clear();
          }
          remembered.put(presented, new Checked(valid, System.nanoTime()));
          TenantGate.Admission admission = admissionOf(valid, resource);
          return valid
              .caller()
              .tenant()
              .map(id -> tenants.read(request, id, vertx, admission, then))
              .orElse(() -> admitToRack(request, admission, then));
        },
        Runnable::run);
  }

  private static TenantGate.Admission admissionOf(
      TokenIssuer.Token token, ProtectedResource resource) {
    return (keys, keepLoaded) -> {
      checkIsNoNamesake(token.caller(), keys);
      Access access = new TokenAccess(token, resource, keepLoaded);
      access.checkStillValid();
      return access;
    };
  }

  private void admitToRack(
      HttpServerRequest request, TenantGate.Admission admission, Consumer<Access> then) {
    if (!request.response().closed()) {
      then.accept(admission.of(racksKeys, () -> {}));
    }
  }

  /** Returns a token's caller, or throws. It blocks. */
  Caller callerOf(String token, URI server) {
    Caller caller = verify(token, new ProtectedResource(server, null)).caller();
    checkIsNoNamesake(
        caller, caller.tenant().map(id -> ApiKeys.of(rack.tenant(id))).orElse(racksKeys));
    return caller;
  }

  private TokenIssuer.Token verify(String token, ProtectedResource resource) {
    try {
      TokenIssuer.Token valid = issuer.verify(token, resource.url());
      valid.caller().tenant().ifPresent(rack::tenant);
      return valid;
    } catch (SignInException e) {
      throw resource.refusal(401, "invalid_token", String.valueOf(e.getMessage()));
    } catch (DefinitionException e) {
      throw resource.refusal(401, "invalid_token", "The token's tenant is not a valid id.");
    } catch (IOException e) {
      throw new StatusException(
          503,
          "The issuer's keys cannot be fetched, so the token cannot be checked. Nothing was run. Try again shortly.");
    }
  }

  /** Callers of one id share sign-ins, approvals and kept results. */
  private static void checkIsNoNamesake(Caller caller, ApiKeys keys) {
    if (OUR_OWN.matcher(caller.id()).matches() || keys.has(caller.id())) {
      throw new StatusException(
          403,
          "The token's subject is the name of an API key, or of another of this server's own callers.");
    }
  }

  void close() {
    checkers.close();
  }
}
