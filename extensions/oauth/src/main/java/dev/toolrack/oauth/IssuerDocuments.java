package dev.toolrack.oauth;

import com.nimbusds.jose.KeySourceException;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.source.JWKSetCacheRefreshEvaluator;
import com.nimbusds.jose.jwk.source.JWKSetSource;
import com.nimbusds.jose.jwk.source.JWKSetUnavailableException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.oauth2.sdk.ParseException;
import com.nimbusds.oauth2.sdk.as.AuthorizationServerMetadata;
import dev.toolrack.DefinitionException;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.System.Logger.Level;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fetches an issuer's metadata and keys, through the HTTP target. */
final class IssuerDocuments implements JWKSetSource<SecurityContext> {
  static final Duration TIMEOUT = Duration.ofSeconds(5);

  private final HttpTarget http;
  private final URI issuer;
  private volatile @Nullable AuthorizationServerMetadata metadata;
  private volatile boolean answering;

  IssuerDocuments(HttpTarget http, URI issuer) {
    this.http = http;
    this.issuer = issuer;
  }

  /** Returns whether the last attempt to fetch the keys succeeded. */
  boolean isAnswering() {
    return answering;
  }

  @Override
  public JWKSet getJWKSet(JWKSetCacheRefreshEvaluator evaluator, long now, SecurityContext context)
      throws KeySourceException {
    try {
      String url = String.valueOf(discover().getJWKSetURI());
      JWKSet keys =
          JWKSet.parse(
              get(URI.create(OAuthClient.checked("its jwks_uri", url)))
                  .orElseThrow(() -> new IOException("nothing is at " + url)));
      answering = true;
      return keys;
    } catch (IOException | java.text.ParseException | DefinitionException e) {
      answering = false;
      System.getLogger("dev.toolrack.oauth")
          .log(Level.WARNING, "Cannot get the keys of " + issuer + ": " + e.getMessage());
      throw new JWKSetUnavailableException("no keys", e);
    }
  }

  /** Returns the metadata as it was when the keys were last fetched, or fetches it. */
  AuthorizationServerMetadata metadata() throws IOException {
    AuthorizationServerMetadata known = metadata;
    return known != null ? known : discover();
  }

  private AuthorizationServerMetadata discover() throws IOException {
    for (URI url : placesOfMetadata(issuer)) {
      AuthorizationServerMetadata found = get(url).flatMap(IssuerDocuments::parse).orElse(null);
      if (found != null) {
        if (!found.getIssuer().getValue().equals(issuer.toString())) {
          throw new IOException(
              "its metadata names the issuer "
                  + Json.write(found.getIssuer().getValue())
                  + ", which must be the same to the letter");
        }
        metadata = found;
        return found;
      }
    }
    throw new IOException("it has no metadata under /.well-known");
  }

  private static Optional<AuthorizationServerMetadata> parse(String text) {
    try {
      return Optional.of(AuthorizationServerMetadata.parse(text));
    } catch (ParseException notMetadata) {
      return Optional.empty();
    }
  }

  /** RFC 8414 and OpenID Connect, in the order in which MCP's clients try them. */
  static List<URI> placesOfMetadata(URI issuer) {
    String path = issuer.getRawPath().replaceFirst("/$", "");
    return Stream.of(
            "/.well-known/oauth-authorization-server" + path,
            "/.well-known/openid-configuration" + path,
            path + "/.well-known/openid-configuration")
        .distinct()
        .map(issuer::resolve)
        .toList();
  }

  private Optional<String> get(URI url) throws IOException {
    try {
      HttpResponse<String> answer =
          http.send(
              HttpRequest.newBuilder(url)
                  .timeout(TIMEOUT)
                  .header("Accept", "application/json")
                  .build(),
              null);
      return answer.statusCode() == 200 ? Optional.of(answer.body()) : Optional.empty();
    } catch (ToolException refused) {
      throw new IOException(refused.getMessage(), refused);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }

  @Override
  public void close() {
    // The HTTP target belongs to the host.
  }
}
