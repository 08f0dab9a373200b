package dev.toolrack.oauth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Approve;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.Store;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class OAuthTest {
  private static final Caller ANN = Caller.of("ann");

  @AutoClose final RealProvider provider = new RealProvider();
  private final Store store = Store.inMemory();
  private final AtomicInteger storeUses = new AtomicInteger();
  private final HttpTarget http = HttpTarget.create();
  private final OAuth oauth = OAuth.create(http).callbackAt(RealProvider.CALLBACK);

  @AutoClose
  final Toolrack rack =
      Toolrack.builder().target(http).secretType(oauth).logPayloads(true).store(counting()).build();

  private final ToolView ann = rack.view().as(ANN);

  OAuthTest() throws IOException {
    rack.connectors().register(provider.api());
  }

  private Store counting() {
    return (Store)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Store.class},
            (proxy, method, arguments) -> {
              storeUses.addAndGet(method.getName().matches("log|awaitLogRoom") ? 0 : 1);
              return method.invoke(store, arguments);
            });
  }

  private void use(OAuthClient client) {
    rack.secrets().put("crm", client.toSecret(RealProvider.HOSTS));
  }

  private static String me(ToolView view) {
    ToolResult result = view.call("crm_me", "{}");
    return result.json().map(json -> json.path("user").asText()).orElse(result.verdict().name());
  }

  private static String linkFor(ToolView view) {
    ToolResult pending = view.call("crm_me", "{}");
    String link = pending.metadata().path("signInUrl").asText();
    assertThat(pending.verdict()).isEqualTo(Verdict.PENDING);
    assertThat(pending.text()).endsWith(": " + link);
    return link;
  }

  private void signIn(ToolView view, String account) throws Exception {
    assertThat(oauth.finish(provider.browse(linkFor(view), account), view.caller()))
        .isEqualTo("crm");
  }

  @Test
  void clientCredentialsGiveOneTokenThatIsCachedAndRedacted() throws Exception {
    use(provider.service());
    assertThat(ann.dryRun("crm_me", "{}").isError()).isFalse();
    assertThat(provider.seen("grants")).isEmpty();
    assertThat(me(ann)).isEqualTo("rack");
    storeUses.set(0);

    assertThat(rack.view().call("crm_me", "{}").text())
        .isEqualTo("{\"user\":\"rack\",\"echo\":\"[REDACTED]\"}");

    assertThat(storeUses).hasValue(0);
    assertThat(provider.seen("grants")).containsExactly("client_credentials");
    assertThat(rack.executions().list().stream().map(Execution::toJson))
        .noneMatch(json -> json.contains(RealProvider.CLIENT_SECRET));
  }

  @Test
  void eachUserOfEachTenantSignsInAndCanBeDisconnected() throws Exception {
    use(provider.perUser());
    ToolView namesake = rack.tenant("acme").view().as(ANN);
    signIn(ann, "ann1");
    signIn(namesake, "ann2");

    assertThat(Stream.of(ann, namesake, ann.as(Caller.of("bob")), rack.view()).map(OAuthTest::me))
        .containsExactly("ann1", "ann2", "PENDING", "FAILED");
    assertThat(oauth.connections(rack)).extracting(OAuth.Connection::user).containsExactly("ann");
    assertThat(oauth.disconnect("crm", ANN)).isTrue();
    assertThat(Stream.of(ann, namesake).map(OAuthTest::me)).containsExactly("PENDING", "ann2");
    rack.tenants().remove("acme");
    assertThat(me(namesake)).isEqualTo("PENDING");
  }

  @Test
  void onlyItsOwnUserFinishesALinkAndOnlyOnceAndInTime() throws Exception {
    use(provider.perUser());
    String link = linkFor(ann);
    assertThat(oauth.start("crm", ANN))
        .hasToString(link)
        .hasParameter("ui_locales", "en")
        .hasParameter("code_challenge_method", "S256");
    String answer = provider.browse(link, "ann");

    for (Caller other : List.of(Caller.of("bob"), ANN.inTenant("acme"), Caller.anonymous())) {
      assertThatThrownBy(() -> oauth.finish(answer, other)).isInstanceOf(SignInException.class);
    }
    oauth.finish(answer, ANN);
    assertThatThrownBy(() -> oauth.finish(answer, ANN)).hasMessageContaining("has been used");

    String mixedUp =
        provider.browse(oauth.start("crm", ANN).toString(), "ann").replace("iss=http", "iss=https");
    assertThatThrownBy(() -> oauth.finish(mixedUp, ANN)).hasMessageContaining("another provider");
    String late = provider.browse(oauth.start("crm", ANN).toString(), "ann");
    Store.PrivateRecord open = store.listPrivate("of-oauth", "link/", "", 1).get(0);
    assertThat(open.expiry()).isBefore(Instant.now().plus(Duration.ofMinutes(16)));
    store.compareAndSetPrivate("of-oauth", open.key(), open.version(), open.value(), Instant.EPOCH);
    assertThatThrownBy(() -> oauth.finish(late, ANN)).hasMessageContaining("has expired");
  }

  @Test
  void aRevokedTokenIsReplacedUnnoticedAndARevokedGrantAsksForASignIn() throws Exception {
    use(provider.perUser());
    signIn(ann, "ann");
    assertThat(me(ann)).isEqualTo("ann");

    provider.get("revoke-access");
    assertThat(me(ann)).isEqualTo("ann");
    assertThat(provider.seen("grants")).containsExactly("authorization_code", "refresh_token");

    provider.get("revoke-access");
    provider.get("revoke-refresh");
    signIn(ann, "again");
    assertThat(me(ann)).isEqualTo("again");
  }

  @Test
  void anApiThatRefusesEveryTokenCostsOnlyAFew() throws Exception {
    use(provider.service());
    provider.set("refusing", true);

    assertThat(Stream.generate(() -> me(ann)).limit(10)).containsOnly("UPSTREAM_ERROR");

    assertThat(provider.seen("grants")).hasSize(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"down", "{}", "{\"message\":\"down\"}", "null"})
  void aProviderThatIsDownGetsAPauseAndNoGrantIsLost(String answer) throws Exception {
    use(provider.perUser());
    signIn(ann, "ann");
    provider.get("revoke-access");
    provider.set("down", answer);

    List<ToolResult> results = Stream.generate(() -> ann.call("crm_me", "{}")).limit(40).toList();

    assertThat(results)
        .allMatch(
            result ->
                result.verdict() == Verdict.UPSTREAM_ERROR
                    && result.text().contains("The provider answered HTTP 503")
                    && result.text().contains("Try again in"));
    assertThat(provider.get("seen").path("requests").asInt()).isLessThan(8);
    provider.set("down", false);
    for (int tries = 0; tries < 200 && !me(ann).equals("ann"); tries++) {
      Thread.sleep(200);
    }
    assertThat(me(ann)).isEqualTo("ann");
  }

  @Test
  void aTokenIsRenewedBeforeItEndsWhileCallsGoOn() throws Exception {
    use(provider.service());
    assertThat(me(ann)).isEqualTo("rack");
    Store.PrivateRecord stored = store.listPrivate("of-oauth", "token/", "", 1).get(0);
    Grant grant = Grant.of(stored);
    assertThat(grant.time("usableUntil") - grant.time("renewAt")).isEqualTo(110_000);
    store.compareAndSetPrivate(
        "of-oauth",
        stored.key(),
        stored.version(),
        grant.json().put("renewAt", 0).toString(),
        null);
    OAuth cold = OAuth.create(http);

    try (Toolrack second =
        Toolrack.builder().target(HttpTarget.create()).secretType(cold).store(store).build()) {
      assertThat(me(second.view())).isEqualTo("rack");
    }

    assertThat(provider.seen("grants")).hasSize(2);
  }

  @Test
  void aGrantOutlivesANewClientSecretButNotNewHostsOrRemoval() throws Exception {
    use(provider.perUser());
    signIn(ann, "ann");

    use(provider.perUser().withSecret("another"));
    assertThat(me(ann)).isEqualTo("ann");
    rack.secrets()
        .put("crm", provider.perUser().toSecret(AllowedHosts.of("127.0.0.1", "more.example")));
    assertThat(me(ann)).isEqualTo("PENDING");
    rack.secrets().remove("crm");
    use(provider.perUser());
    assertThat(me(ann)).isEqualTo("PENDING");
  }

  @Test
  void aTenantsProviderIsHeldToItsLimitsAndATokenToItsHosts() throws Exception {
    rack.secrets().put("crm", provider.service().toSecret(AllowedHosts.of("crm.example")));
    assertThat(me(ann)).isEqualTo("DENIED");
    rack.secrets().perTenant("crm", RealProvider.HOSTS);
    rack.tenant("acme").secrets().put("crm", provider.service().toSecret(RealProvider.HOSTS));

    assertThat(rack.tenant("acme").view().call("crm_me", "{}").text())
        .contains("has a private address");

    assertThat(provider.get("seen").path("requests").asInt()).isZero();
  }

  @Test
  void anApprovalWaitsForTheSignIn() throws Exception {
    use(provider.perUser());
    rack.toolsets()
        .put(Toolset.builder("careful").addConnector("crm").approve(Approve.WRITES).build());
    ToolView view = rack.view("careful").as(ANN);
    rack.approvals().approve(view.call("crm_me", "{}").approvalId().orElseThrow(), "boss");

    signIn(view, "ann");

    assertThat(me(view)).isEqualTo("ann");
    assertThat(view.call("crm_me", "{}").approvalId()).isPresent();
  }
}
