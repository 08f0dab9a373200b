package dev.toolrack.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.Issuer;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.Tokens;
import com.nimbusds.oauth2.sdk.util.URLUtils;
import dev.toolrack.Caller;
import dev.toolrack.PrivateRecords;
import dev.toolrack.Secret;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.TenantLimits;
import dev.toolrack.json.Json;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The authorization code grant, with PKCE. A holder has one link at a time, whose {@code state} is
 * the holder's key and a random end.
 */
record SignIns(SecretType.Vault vault, TokenEndpoint endpoint) {
  private static final String KEYS = "link/";
  private static final Duration LIFE = Duration.ofMinutes(15);

  /** A link with less time left is replaced, and not handed out again. */
  private static final Duration LEAST_LEFT = Duration.ofMinutes(5);

  private static final Pattern STATE = Pattern.compile("([0-9a-f]{48})\\.[\\w-]{43}");

  URI link(Holder holder, OAuthClient client, URI redirect) {
    PrivateRecords records = vault.records(holder.tenant());
    while (true) {
      Optional<Store.PrivateRecord> stored = records.read(KEYS + holder.key());
      Optional<Grant> open =
          stored
              .filter(one -> Instant.now().plus(LEAST_LEFT).isBefore(requireNonNull(one.expiry())))
              .map(Grant::of)
              .filter(one -> one.isFor(holder) && one.text("redirect").equals(redirect.toString()));
      ObjectNode link =
          open.map(Grant::json)
              .orElseGet(
                  () ->
                      Grant.empty(0, holder)
                          .json()
                          .put("redirect", redirect.toString())
                          .put("state", holder.key() + "." + new State(32).getValue())
                          .put("verifier", new CodeVerifier().getValue()));
      if (open.isPresent()
          || records.compareAndSet(
              KEYS + holder.key(),
              stored.map(Store.PrivateRecord::version).orElse(Store.PrivateRecord.ABSENT),
              Json.write(link),
              Instant.now().plus(LIFE))) {
        return url(client, link, redirect);
      }
    }
  }

  private static URI url(OAuthClient client, JsonNode link, URI redirect) {
    URI page = URI.create(client.text("authorizeUrl"));
    AuthorizationRequest.Builder request =
        new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(client.text("clientId")))
            .endpointURI(page)
            .redirectionURI(redirect)
            .state(new State(link.path("state").asText()))
            .codeChallenge(
                new CodeVerifier(link.path("verifier").asText()), CodeChallengeMethod.S256)
            .scope(client.scopes().isEmpty() ? null : Scope.parse(client.scopes()));
    // OpenID Connect has a provider ignore offline_access otherwise.
    if (client.scopes().contains("offline_access")
        && !URLUtils.parseParameters(page.getRawQuery()).containsKey("prompt")) {
      request.customParameter("prompt", "consent");
    }
    client.parameters().forEach((name, values) -> request.customParameter(name, values.get(0)));
    return request.build().toURI();
  }

  /** Returns the holder that has signed in. */
  Holder finish(String query, Caller user) throws InterruptedException {
    AuthorizationResponse response = parse(query);
    String state = response.getState() == null ? "" : response.getState().getValue();
    String tenant = user.tenant().orElse(null);
    PrivateRecords records = vault.records(tenant);
    Matcher parts = STATE.matcher(state);
    Grant link =
        (parts.matches()
                ? records.read(KEYS + parts.group(1))
                : Optional.<Store.PrivateRecord>empty())
            .map(Grant::of)
            .filter(
                one ->
                    MessageDigest.isEqual(one.text("state").getBytes(UTF_8), state.getBytes(UTF_8)))
            .filter(one -> user.attribute("id").equals(Optional.of(one.text("user"))))
            .filter(one -> records.compareAndSet(KEYS + parts.group(1), one.version(), null, null))
            .orElseThrow(
                () ->
                    new SignInException(
                        "This link has been used, has expired, or was made for someone else. Ask for a new one."));
    String name = link.text("secret");
    String owner = link.json().path("ofTenant").booleanValue() ? tenant : null;
    Secret secret = vault.secret(owner, name).orElseThrow(SignIns::changed);
    OAuthClient client = OAuthClient.of(secret);
    Holder holder = Holder.of(name, owner, secret, client, user);
    if (!link.isFor(holder)) {
      throw changed();
    }
    long asked = System.currentTimeMillis();
    Tokens tokens = exchange(response, link, client, owner == null ? null : vault.limits(owner));
    long version;
    do {
      version =
          records
              .read(Grant.KEYS + holder.key())
              .map(Store.PrivateRecord::version)
              .orElse(Store.PrivateRecord.ABSENT);
    } while (!Grant.empty(version, holder).with(tokens, asked).write(records, holder));
    return holder;
  }

  private static SignInException changed() {
    return new SignInException(
        "The application's settings have changed since this link was made. Ask for a new one.");
  }

  static AuthorizationResponse parse(String query) {
    try {
      return AuthorizationResponse.parse(
          URI.create("urn:callback"), URLUtils.parseParameters(query));
    } catch (ParseException | IllegalArgumentException e) {
      throw new SignInException("This is not an answer from a provider.");
    }
  }

  private Tokens exchange(
      AuthorizationResponse response, Grant link, OAuthClient client, @Nullable TenantLimits limits)
      throws InterruptedException {
    if (!client.text("issuer").isEmpty()
        && !new Issuer(client.text("issuer")).equals(response.getIssuer())) {
      throw new SignInException("The answer came from another provider than the link was for.");
    }
    return endpoint.redeem(
        client, response, URI.create(link.text("redirect")), link.text("verifier"), limits);
  }
}
