package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.toolrack.AllowedHosts;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.net.http.HttpClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rules as pure functions: nothing here asks DNS or opens a connection. */
class HostRulesTest {
  private static final ProxySelector DIRECT = HttpClient.Builder.NO_PROXY;
  private static final ProxySelector PROXIED =
      ProxySelector.of(InetSocketAddress.createUnresolved("proxy.example", 3128));

  @ParameterizedTest
  @ValueSource(
      strings = {
        "169.254.0.0",
        "169.254.255.255",
        "2851995905",
        "0xA9FE0101",
        "025177400401",
        "169.254.001.001",
        "0169.0254.1.1",
        "[fe80::1]",
        "[FEBF:0:0:0:0:0:0:1]",
        "[fe80::1%25nic9]",
        "[::ffff:169.254.1.1]",
        "[::ffff:a9fe:101]",
        "[::ffff:0:a9fe:101]",
        "[::169.254.1.1]",
        "[64:ff9b::a9fe:101]",
        "[2002:a9fe:101::]"
      })
  void linkLocalIsDeniedInEverySpellingUnlessAllowed(String host) {
    assertRefused(rules(AllowedHosts.any(), false, DIRECT), host, Verdict.DENIED);
    assertRefused(rules(AllowedHosts.any(), false, PROXIED), host, Verdict.DENIED);
    assertPasses(rules(AllowedHosts.any(), true, DIRECT), host);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"0251.0376.1.1", "169.254.257", "169.16646401", "169.254.1.1.", "169.254.1.0x1"})
  void spellingThatIsNoHostToTheJdkIsAmbiguousToo(String host) {
    assertThat(Addresses.isAmbiguous(host)).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "169.253.255.255",
        "169.255.0.0",
        "10.0.0.1",
        "[::1]",
        "[fec0::1]",
        "[2001:db8::a9fe:101]",
        "1.shop.example"
      })
  void otherHostsPass(String host) {
    assertPasses(rules(AllowedHosts.any(), false, DIRECT), host);
  }

  @Test
  void nameIsDeniedIfAnyOfItsAddressesIsLinkLocal() {
    assertRefused(rules(AllowedHosts.any(), false, DIRECT), "mixed.example", Verdict.DENIED);
  }

  @Test
  void nameIsLeftToAProxy() {
    assertRefused(
        rules(AllowedHosts.any(), false, DIRECT), "unknown.example", Verdict.UPSTREAM_ERROR);
    assertPasses(rules(AllowedHosts.any(), false, PROXIED), "unknown.example");
  }

  @Test
  void allowListNarrowsAndNeverWidens() {
    HostRules rules = rules(AllowedHosts.of("*.shop.example", "169.254.1.1"), false, DIRECT);

    assertPasses(rules, "1.shop.example");
    assertRefused(rules, "unknown.example", Verdict.DENIED);
    assertRefused(rules, "169.254.1.1", Verdict.DENIED);
  }

  @ParameterizedTest
  @CsvSource({
    "https://1.shop.example, https://192.0.2.9,",
    "http://1.shop.example, https://[2001:db8::1],",
    "http://10.0.0.1, http://192.168.0.1,",
    "http://127.0.0.1, http://1.shop.example,",
    "https://1.shop.example, http://1.shop.example, does not use https",
    "http://1.shop.example, http://127.0.0.1, has a private address",
    "http://1.shop.example, http://0.0.0.0, has a private address",
    "http://1.shop.example, http://172.31.0.1, has a private address",
    "http://1.shop.example, http://100.64.0.1, has a private address",
    "http://1.shop.example, http://[::1], has a private address",
    "http://1.shop.example, http://[fd00::1], has a private address",
    "http://1.shop.example, http://[64:ff9b::a00:1], has a private address",
    "http://unknown.example, http://db.internal, has a private address",
    "http://10.0.0.1, http://169.254.1.1, has a link-local address"
  })
  void aRedirectMayNotLeadInwardsOrIntoPlainText(URI from, URI to, String reason) {
    HostRules rules = rules(AllowedHosts.any(), false, PROXIED);

    Throwable refusal = catchThrowable(() -> rules.checkRedirect(from, to));

    assertThat(refusal == null ? null : refusal.getMessage()).isEqualTo(reason);
  }

  private static HostRules rules(AllowedHosts allowed, boolean linkLocal, ProxySelector proxy) {
    return new HostRules(allowed, linkLocal, proxy, HostRulesTest::resolve);
  }

  private static InetAddress[] resolve(String host) throws UnknownHostException {
    InetAddress ordinary = InetAddress.getByName("192.0.2.1");
    return switch (host) {
      case "1.shop.example" -> new InetAddress[] {ordinary};
      case "mixed.example" -> new InetAddress[] {ordinary, InetAddress.getByName("169.254.1.1")};
      default -> {
        if (!Addresses.isAddress(host)) {
          throw new UnknownHostException(host);
        }
        yield InetAddress.getAllByName(host);
      }
    };
  }

  private static void assertPasses(HostRules rules, String host) {
    assertThatCode(() -> rules.check(URI.create("http://" + host))).doesNotThrowAnyException();
  }

  private static void assertRefused(HostRules rules, String host, Verdict verdict) {
    assertThatThrownBy(() -> rules.check(URI.create("http://" + host)))
        .hasMessageNotContaining(host)
        .isInstanceOfSatisfying(
            ToolException.class, e -> assertThat(e.verdict()).isEqualTo(verdict));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "127.0.0.1",
        "10.0.0.1",
        "[::1]",
        "[fd00::1]",
        "[::ffff:192.168.0.1]",
        "2130706433",
        "169.254.1.1"
      })
  void aTenantsOwnToolReachesNoPrivateAddressWhateverTheTargetAllows(String host) {
    assertRefused(
        rules(AllowedHosts.any(), true, DIRECT).within(TenantLimits.defaults()),
        host,
        Verdict.DENIED);
    assertRefused(
        rules(AllowedHosts.any(), true, PROXIED).within(TenantLimits.defaults()),
        host,
        Verdict.DENIED);
    assertPasses(
        rules(AllowedHosts.any(), true, DIRECT)
            .within(TenantLimits.defaults().withPrivateAddresses(true)),
        host);
  }

  @Test
  void aTenantsOwnToolKeepsToItsHosts() {
    HostRules rules =
        rules(AllowedHosts.any(), false, DIRECT)
            .within(TenantLimits.defaults().withHosts(AllowedHosts.of("203.0.113.7")));

    assertPasses(rules, "203.0.113.7");
    assertRefused(rules, "203.0.113.8", Verdict.DENIED);
  }
}
