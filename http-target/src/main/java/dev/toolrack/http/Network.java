package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.ToolCall;
import java.net.URI;
import java.util.Base64;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the tools of one target share.
 *
 * @param proxyCredentials gives {@code user:password} for the proxy of a URL, or null
 */
record Network(
    SharedClient client, HostRules rules, Function<URI, @Nullable String> proxyCredentials) {

  /**
   * Returns the {@code Proxy-Authorization} for a URL, or null. It is sent without a challenge.
   * With an {@code Authenticator}, the JDK would drop a tool's own {@code Authorization} header.
   */
  @Nullable String proxyAuthorization(URI url, ToolCall call) {
    String credentials = proxyCredentials.apply(url);
    if (credentials == null || !rules.isProxied(url)) {
      return null;
    }
    String token = Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    call.conceal(token);
    return "Basic " + token;
  }
}
