package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rig's server plays the proxy, and is the only thing that is connected to. */
class ProxyTest {
  private static final String TOKEN =
      Base64.getEncoder().encodeToString("ann:p@ss+".getBytes(UTF_8));

  @AutoClose private final WireServer proxy = new WireServer();

  @Test
  void theProxyGetsItsCredentialsAndTheServerItsOwn() throws IOException {
    String url = proxy.url().replace("//", "//ann:p%40ss+@");
    try (Rig rig =
        new Rig(HttpTarget.builder().proxyFromEnvironment(Map.of("HTTP_PROXY", url)).build())) {
      proxy.replies(Reply.of(200, "saw " + TOKEN));

      ToolResult result =
          rig.tool("{'url':'$url/a','headers':{'Authorization':'Bearer mine'}}").call();

      WireServer.Received sent = proxy.take().get(0);
      assertThat(sent.target()).isEqualTo(rig.server.url() + "/a");
      assertThat(sent.header("Proxy-Authorization")).containsExactly("Basic " + TOKEN);
      assertThat(sent.header("Authorization")).containsExactly("Bearer mine");
      assertThat(result).hasToString("OK: saw [REDACTED]");
    }
  }

  @Test
  void aServerThatIsReachedDirectlyGetsNoProxyCredentials() throws IOException {
    try (Rig rig =
        new Rig(
            HttpTarget.builder()
                .proxy(HttpClient.Builder.NO_PROXY)
                .proxyCredentials("ann", "pw")
                .build())) {
      assertThat(rig.get("$url").sent("{}").header("Proxy-Authorization")).isEmpty();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"http", "https"})
  void aProxyThatRefusesIsNamed(String scheme) throws IOException {
    try (Rig rig = new Rig(HttpTarget.builder().proxy(ProxySelector.of(proxy.address())).build())) {
      proxy.replies(Reply.of(407, "", "Proxy-Authenticate: Basic realm=\"x\""));

      ToolResult result = rig.get(rig.server.url().replace("http", scheme)).call();

      Rig.assertResult(result, Verdict.UPSTREAM_ERROR, "407", "proxy wants credentials");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      https://shop.example       |                            | true
      http://shop.example        |                            | false
      https://shop.example       | *                          | false
      https://api.shop.example   | a.example, shop.example    | false
      https://api.shop.example   | .SHOP.example              | false
      https://workshop.example   | shop.example               | true
      https://shop.example:8443  | shop.example:443           | true
      https://shop.example       | shop.example:443           | false
      https://192.0.2.7          | 192.0.2.0/24               | false
      https://192.0.3.7          | 192.0.2.0/24,0.3.7         | true
      https://[2001:db8::1]      | 2001:db8::/32              | false
      https://[::1]              | ::1                        | false
      """)
  void noProxyIsReadAsByCurl(URI url, String exceptions, boolean proxied) {
    ProxySelector proxies =
        new EnvironmentProxies(
            Map.of(
                "https_proxy", "proxy.example:3128", "NO_PROXY", Objects.toString(exceptions, "")));

    assertThat(proxies.select(url).get(0).type() == java.net.Proxy.Type.HTTP).isEqualTo(proxied);
  }

  @Test
  void anotherKindOfProxyIsRefusedWithoutItsPassword() {
    assertThatThrownBy(
            () ->
                new EnvironmentProxies(Map.of("HTTPS_PROXY", "socks5://ann:hunter2@proxy.example")))
        .hasMessageContaining("HTTPS_PROXY")
        .hasMessageNotContaining("hunter2");
  }
}
