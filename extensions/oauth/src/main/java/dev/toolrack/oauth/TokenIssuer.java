package dev.toolrack.oauth;

import static java.util.Objects.requireNonNull;

import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.oauth2.sdk.AuthorizationRequest;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ResponseType;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.id.State;
import com.nimbusds.oauth2.sdk.pkce.CodeChallenge;
import com.nimbusds.oauth2.sdk.pkce.CodeChallengeMethod;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The provider at which a server's clients sign in, and whose access tokens it accepts. It is first
 * contacted when a token arrives. Thread-safe. Each {@code with} method returns a copy.
 */
public final class TokenIssuer {
  private final URI url;
  private final String audience;
  private final @Nullable String tenantClaim;
  private final @Nullable String browserClient;
  private final HttpTarget http;
  private final IssuerDocuments documents;
  private final TokenChecks checks;

  /**
   * What a valid token says.
   *
   * @param caller its subject, in its tenant if there is a tenant claim
   * @param scopes from the claim "scope" or "scp"
   * @param expires when it stops being valid
   */
  public record Token(Caller caller, Set<String> scopes, Instant expires) {}

  private TokenIssuer(
      HttpTarget http,
      URI url,
      String audience,
      @Nullable String tenantClaim,
      @Nullable String browserClient) {
    this.http = requireNonNull(http, "http");
    this.url = url;
    this.audience = audience;
    this.tenantClaim = tenantClaim;
    this.browserClient = browserClient;
    this.documents = new IssuerDocuments(http, url);
    this.checks = new TokenChecks(documents);
  }

  /**
   * Returns an issuer that is reached with this target's proxy, TLS settings and host rules.
   *
   * @param url its {@code iss}, to the letter
   * @param audience what a token's {@code aud} must have, usually the server's public URL
   * @throws DefinitionException unless the URL is https, or http on loopback
   */
  public static TokenIssuer of(HttpTarget http, URI url, String audience) {
    if (audience.isBlank()) {
      throw new DefinitionException("the audience cannot be blank.");
    }
    return new TokenIssuer(
        http, URI.create(OAuthClient.checked("the issuer", url.toString())), audience, null, null);
  }

  /** Takes the caller's tenant from this claim, and refuses a token without it. */
  public TokenIssuer withTenantClaim(String name) {
    return new TokenIssuer(http, url, audience, requireNonNull(name, "name"), browserClient);
  }

  /**
   * Names a public client at the issuer, through which the server can learn whose browser has come
   * to its callback.
   */
  public TokenIssuer withBrowserClient(String clientId) {
    return new TokenIssuer(http, url, audience, tenantClaim, requireNonNull(clientId, "clientId"));
  }

  /** Returns the issuer's URL. */
  public URI url() {
    return url;
  }

  /** Returns the audience. */
  public String audience() {
    return audience;
  }

  /**
   * Checks an access token. It blocks if the issuer's keys must be fetched.
   *
   * @param resource the URL that the request is for, which is accepted as the audience too
   * @throws SignInException if the token is not valid
   * @throws IOException if the keys cannot be fetched
   */
  public Token verify(String token, URI resource) throws IOException {
    JWTClaimsSet claims = checks.claimsOf(token);
    if (!url.toString().equals(claims.getIssuer())) {
      throw new SignInException("The token is from another issuer.");
    }
    if (!claims.getAudience().contains(audience)
        && !claims.getAudience().contains(resource.toString())) {
      throw new SignInException("The token is for another audience.");
    }
    if (claims.getExpirationTime() == null) {
      throw new SignInException("The token does not say when it expires.");
    }
    Instant expires = claims.getExpirationTime().toInstant();
    if (!Instant.now().isBefore(expires)) {
      throw new SignInException("The token has expired.");
    }
    return new Token(callerOf(claims), scopesOf(claims), expires);
  }

  private Caller callerOf(JWTClaimsSet claims) {
    if (claims.getSubject() == null || claims.getSubject().isBlank()) {
      throw new SignInException("The token has no subject.");
    }
    Caller caller = Caller.of(claims.getSubject());
    if (tenantClaim == null) {
      return caller;
    }
    Object tenant = claims.getClaim(tenantClaim);
    if (!(tenant instanceof String || tenant instanceof Long)) {
      throw new SignInException(
          "The token does not name one tenant in the claim " + tenantClaim + ".");
    }
    return caller.inTenant(tenant.toString());
  }

  private static Set<String> scopesOf(JWTClaimsSet claims) {
    return Stream.of("scope", "scp")
        .map(claims::getClaim)
        .flatMap(claim -> claim instanceof List<?> list ? list.stream() : Stream.ofNullable(claim))
        .flatMap(scopes -> Stream.of(String.valueOf(scopes).split(" ")))
        .collect(Collectors.toUnmodifiableSet());
  }

  /**
   * Returns the link at which a browser logs in, or empty without a {@linkplain #withBrowserClient
   * browser client}.
   *
   * @param proof 43 to 128 random URL-safe characters, which only that browser holds
   * @throws IOException if the issuer's metadata cannot be fetched
   */
  public Optional<URI> loginLink(URI redirect, String proof) throws IOException {
    if (browserClient == null) {
      return Optional.empty();
    }
    return Optional.of(
        new AuthorizationRequest.Builder(ResponseType.CODE, new ClientID(browserClient))
            .endpointURI(endpoint(AuthorizationServerMetadata::getAuthorizationEndpointURI))
            .redirectionURI(redirect)
            .scope(new Scope("openid"))
            .state(stateOf(proof))
            .codeChallenge(new CodeVerifier(proof), CodeChallengeMethod.S256)
            .customParameter("resource", audience)
            .build()
            .toURI());
  }

  /**
   * Returns the access token of a browser that has come back from its {@link #loginLink}, for
   * {@link #verify}.
   *
   * @throws SignInException if the query does not answer that link, or the issuer gives no token
   */
  public String login(String query, URI redirect, String proof)
      throws IOException, InterruptedException {
    AuthorizationResponse response = SignIns.parse(query);
    if (browserClient == null || !stateOf(proof).equals(response.getState())) {
      throw new SignInException("This login was begun in another browser. Ask for a new link.");
    }
    OAuthClient client =
        OAuthClient.of(endpoint(AuthorizationServerMetadata::getTokenEndpointURI), browserClient)
            .withParameter("resource", audience);
    return new TokenEndpoint(http)
        .redeem(client, response, redirect, proof, null)
        .getAccessToken()
        .getValue();
  }

  private static State stateOf(String proof) {
    return new State(
        CodeChallenge.compute(CodeChallengeMethod.S256, new CodeVerifier(proof)).getValue());
  }

  private URI endpoint(Function<AuthorizationServerMetadata, @Nullable URI> which)
      throws IOException {
    return URI.create(
        OAuthClient.checked(
            "the issuer's endpoint", String.valueOf(which.apply(documents.metadata()))));
  }
}
