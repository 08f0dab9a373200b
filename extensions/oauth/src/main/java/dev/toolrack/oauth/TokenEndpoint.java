package dev.toolrack.oauth;

import static java.util.Objects.requireNonNull;

import com.nimbusds.oauth2.sdk.AuthorizationCode;
import com.nimbusds.oauth2.sdk.AuthorizationCodeGrant;
import com.nimbusds.oauth2.sdk.AuthorizationGrant;
import com.nimbusds.oauth2.sdk.AuthorizationResponse;
import com.nimbusds.oauth2.sdk.ErrorObject;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.Scope;
import com.nimbusds.oauth2.sdk.TokenRequest;
import com.nimbusds.oauth2.sdk.TokenResponse;
import com.nimbusds.oauth2.sdk.auth.ClientSecretBasic;
import com.nimbusds.oauth2.sdk.auth.ClientSecretPost;
import com.nimbusds.oauth2.sdk.auth.Secret;
import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import com.nimbusds.oauth2.sdk.id.ClientID;
import com.nimbusds.oauth2.sdk.pkce.CodeVerifier;
import com.nimbusds.oauth2.sdk.token.Tokens;
import com.nimbusds.oauth2.sdk.util.JSONObjectUtils;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Asks a provider for tokens. Nimbus writes the request and reads the answer, and the HTTP target
 * sends it.
 */
record TokenEndpoint(HttpTarget http) {
  static final Duration TIMEOUT = Duration.ofSeconds(10);

  /** The second is GitHub's word for it. */
  private static final Set<String> GRANT_IS_GONE = Set.of("invalid_grant", "bad_refresh_token");

  /**
   * Why there are no tokens. The message completes "The provider ...", and quotes nothing but an
   * error's code.
   */
  static final class NoTokens extends Exception {
    private final boolean grantIsGone;

    NoTokens(String problem, boolean grantIsGone) {
      super(problem, null, false, false);
      this.grantIsGone = grantIsGone;
    }

    boolean grantIsGone() {
      return grantIsGone;
    }

    String problem() {
      return requireNonNull(getMessage());
    }
  }

  Tokens ask(OAuthClient client, AuthorizationGrant grant, @Nullable TenantLimits limits)
      throws NoTokens, InterruptedException {
    HTTPRequest form = request(client, grant).toHTTPRequest();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(client.text("tokenUrl")))
            .timeout(TIMEOUT)
            .header("Accept", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(form.getBody()));
    form.getHeaderMap()
        .forEach((name, values) -> values.forEach(value -> request.header(name, value)));
    HttpResponse<String> answer;
    try {
      answer = http.send(request.build(), limits);
    } catch (ToolException refused) {
      throw new NoTokens("was not asked. " + refused.getMessage(), false);
    } catch (IOException e) {
      throw new NoTokens("could not be reached, or did not answer in time.", false);
    }
    return read(answer);
  }

  /** Trades the code that a browser has brought for tokens. */
  Tokens redeem(
      OAuthClient client,
      AuthorizationResponse response,
      URI redirect,
      String verifier,
      @Nullable TenantLimits limits)
      throws InterruptedException {
    if (!response.indicatesSuccess()) {
      throw new SignInException(
          "The provider did not sign you in: "
              + codeOf(response.toErrorResponse().getErrorObject())
              + ".");
    }
    AuthorizationCode code = response.toSuccessResponse().getAuthorizationCode();
    if (code == null) {
      throw new SignInException("The provider's answer has no code.");
    }
    try {
      return ask(
          client, new AuthorizationCodeGrant(code, redirect, new CodeVerifier(verifier)), limits);
    } catch (NoTokens e) {
      throw new SignInException("The provider " + e.problem() + " Ask for a new link.");
    }
  }

  private static TokenRequest request(OAuthClient client, AuthorizationGrant grant) {
    URI url = URI.create(client.text("tokenUrl"));
    ClientID id = new ClientID(client.text("clientId"));
    TokenRequest.Builder request;
    if (client.secret().isEmpty()) {
      request = new TokenRequest.Builder(url, id, grant);
    } else {
      Secret secret = new Secret(client.secret());
      request =
          new TokenRequest.Builder(
              url,
              client.text("secretInBody").equals("true")
                  ? new ClientSecretPost(id, secret)
                  : new ClientSecretBasic(id, secret),
              grant);
    }
    if (!client.isPerUser() && !client.scopes().isEmpty()) {
      request.scope(Scope.parse(client.scopes()));
    }
    client.parameters().forEach((name, values) -> request.customParameter(name, values.get(0)));
    return request.build();
  }

  /** It goes by the body and not the status, since some providers answer an error with 200. */
  private static Tokens read(HttpResponse<String> answer) throws NoTokens {
    String status = "answered HTTP " + answer.statusCode();
    TokenResponse response;
    try {
      response = TokenResponse.parse(JSONObjectUtils.parse(answer.body()));
    } catch (ParseException | RuntimeException quotesTheBody) {
      throw new NoTokens(status + ", with no token that can be read.", false);
    }
    if (response.indicatesSuccess()) {
      return response.toSuccessResponse().getTokens();
    }
    String code = codeOf(response.toErrorResponse().getErrorObject());
    throw new NoTokens(
        status + ": " + code + ".", answer.statusCode() < 500 && GRANT_IS_GONE.contains(code));
  }

  private static String codeOf(@Nullable ErrorObject error) {
    return error != null && error.getCode() != null && error.getCode().matches("[a-z_]{1,40}")
        ? error.getCode()
        : "an error";
  }
}
