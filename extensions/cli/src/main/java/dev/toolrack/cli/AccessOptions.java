package dev.toolrack.cli;

import dev.toolrack.http.HttpTarget;
import dev.toolrack.oauth.TokenIssuer;
import dev.toolrack.server.ToolrackServer;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} for TLS, and for clients that sign in. */
final class AccessOptions {
  @Option(
      names = "--tls-cert",
      paramLabel = "FILE",
      description = "Serve HTTPS with this certificate chain, in PEM.")
  @Nullable Path certificate;

  @Option(
      names = "--tls-key",
      paramLabel = "FILE",
      description = "Its unencrypted key, unless the same file has it.")
  @Nullable Path key;

  @Option(
      names = "--public-url",
      paramLabel = "URL",
      description =
          "Where clients and browsers reach this server. The default is the audience's origin.")
  @Nullable String publicUrl;

  @Option(
      names = "--issuer",
      paramLabel = "URL",
      description = "Accept this OAuth provider's tokens. The scope toolset:SET opens a toolset.")
  @Nullable String issuer;

  @Option(
      names = "--audience",
      paramLabel = "URI",
      description = "What a token must be for, usually this server's public URL.")
  @Nullable String audience;

  @Option(
      names = "--tenant-claim",
      paramLabel = "NAME",
      description = "The claim that names a token's tenant.")
  @Nullable String tenantClaim;

  @Option(
      names = "--browser-client",
      paramLabel = "ID",
      description =
          "A public client at the issuer, with which its users finish a sign-in to an upstream API.")
  @Nullable String browserClient;

  boolean isEmpty() {
    return Stream.of(certificate, key, publicUrl, issuer, audience, tenantClaim, browserClient)
        .allMatch(Objects::isNull);
  }

  /** Refuses wrong usage before the store is opened. */
  void check(boolean noAuth) {
    if (key != null && certificate == null) {
      throw new WrongUsage("--tls-key goes with --tls-cert.");
    }
    if ((issuer == null) != (audience == null)
        || (issuer == null && (tenantClaim != null || browserClient != null))) {
      throw new WrongUsage("to accept tokens, give both --issuer and --audience.");
    }
    if (issuer != null && noAuth) {
      throw new WrongUsage("give --issuer or --no-auth, not both.");
    }
  }

  void applyTo(ToolrackServer.Builder server, HttpTarget http) {
    if (certificate != null) {
      server.tls(certificate, key == null ? certificate : key);
    }
    if (publicUrl != null) {
      server.publicUrl(ImportOptions.url("--public-url", publicUrl));
    }
    if (issuer != null && audience != null) {
      TokenIssuer tokens = TokenIssuer.of(http, ImportOptions.url("--issuer", issuer), audience);
      tokens = tenantClaim == null ? tokens : tokens.withTenantClaim(tenantClaim);
      server.issuer(browserClient == null ? tokens : tokens.withBrowserClient(browserClient));
    }
  }
}
