package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Caller;
import dev.toolrack.Rack;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.oauth.OAuth;
import dev.toolrack.oauth.RealProvider;
import dev.toolrack.oauth.TokenIssuer;
import java.io.IOException;
import java.net.CookieManager;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Both directions of OAuth, against a real provider. */
@Tag("slow")
class SignInTest {
  private static RealProvider provider;
  private final HttpTarget http = HttpTarget.create();
  private final OAuth oauth = OAuth.create(http);
  private final Toolrack rack = Toolrack.builder().target(http).secretType(oauth).build();
  private final HttpClient browser =
      HttpClient.newBuilder().cookieHandler(new CookieManager()).build();
  private ToolrackServer server;

  @BeforeAll
  static void startProvider() throws IOException {
    provider = new RealProvider();
  }

  @AfterAll
  static void stopProvider() {
    if (provider != null) {
      provider.close();
    }
  }

  @BeforeEach
  void start() {
    rack.connectors().register(provider.api());
    rack.tools()
        .register(
            Tool.builder("whoami").build(), call -> ToolResult.text("I am " + call.caller().id()));
    rack.toolsets().add("support", "whoami", "crm_me");
    rack.secrets().put("crm", provider.perUser().toSecret(RealProvider.HOSTS));
    TokenIssuer issuer =
        TokenIssuer.of(http, URI.create(provider.url), "urn:tools").withBrowserClient("browser");
    server =
        ToolrackServer.builder(rack)
            .port(0)
            .issuer(issuer)
            .signIns(oauth)
            .adminApi(AdminSettings.defaults())
            .start();
  }

  @AfterEach
  void stop() {
    server.close();
    rack.close();
  }

  private ToolResult call(Rack scope, String user) {
    return scope.view().as(Caller.of(user)).call("crm_me", "{}");
  }

  private URI callbackFor(Rack scope, String user) throws Exception {
    return provider.follow(call(scope, user).metadata().path("signInUrl").asText(), user);
  }

  private HttpResponse<String> open(HttpRequest.Builder request) throws Exception {
    return browser.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private HttpResponse<String> submit(URI page, String key) throws Exception {
    return open(
        HttpRequest.newBuilder(page)
            .header("Origin", "null")
            .header("Content-Type", "application/x-www-form-urlencoded")
            .POST(HttpRequest.BodyPublishers.ofString("key=" + URLEncoder.encode(key, UTF_8))));
  }

  private URI logIn(URI callback, String user) throws Exception {
    Matcher link =
        Pattern.compile("href=\"(.*?)\"").matcher(open(HttpRequest.newBuilder(callback)).body());
    assertThat(link.find()).isTrue();
    return provider.follow(link.group(1).replace("&amp;", "&"), user);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1.x", "2.x-stateless"})
  void theOfficialClientFindsTheIssuerFromA401SignsInAndCalls(String client) throws Exception {
    Node.require();
    Node.Outcome outcome =
        Node.run(
            List.of(
                Node.FOLDER.resolve("sign-in.mjs").toString(),
                client,
                server.uri() + "/mcp/support"));
    assertThat(outcome.status()).as(outcome.output()).isZero();
    assertThat(outcome.output()).contains("I am ann");
  }

  @Test
  void onlyTheKeyForWhichALinkWasMadeFinishesItAndOnlyOnce() throws Exception {
    Tenant acme = rack.tenant("acme");
    String key = ApiKeys.of(acme).create("ann", List.of("support"));
    URI callback = callbackFor(acme, "ann");
    assertThat(open(HttpRequest.newBuilder(callback)).body()).contains("name=\"key\"");
    assertThat(submit(callback, key + "0").statusCode()).isEqualTo(403);
    assertThat(submit(callback, ApiKeys.of(acme).createAdmin("bob")).statusCode()).isEqualTo(400);
    assertThat(submit(callback, ApiKeys.of(rack).createAdmin("ann")).statusCode()).isEqualTo(400);
    assertThat(call(acme, "ann").verdict()).isEqualTo(Verdict.PENDING);

    assertThat(submit(callback, key).body()).contains("signed in to crm");
    assertThat(call(acme, "ann").json().orElseThrow().path("user").asText()).isEqualTo("ann");
    assertThat(submit(callback, key).statusCode()).isEqualTo(400);
  }

  @Test
  void aUserOfTheIssuerFinishesByLoggingInAndNobodyElseCan() throws Exception {
    URI callback = callbackFor(rack, "ann");
    assertThat(open(HttpRequest.newBuilder(logIn(callback, "bob"))).body())
        .contains("someone else");
    URI anns = logIn(callback, "ann");
    assertThat(
            HttpClient.newHttpClient()
                .send(HttpRequest.newBuilder(anns).build(), HttpResponse.BodyHandlers.ofString())
                .body())
        .contains("another browser");
    assertThat(call(rack, "ann").verdict()).isEqualTo(Verdict.PENDING);

    assertThat(open(HttpRequest.newBuilder(anns)).body()).contains("signed in to crm");
    assertThat(call(rack, "ann").json().orElseThrow().path("user").asText()).isEqualTo("ann");
  }

  @Test
  void theAdminApiSetsAClientAndListsAndDeletesSignIns() throws Exception {
    String key = ApiKeys.of(rack).createAdmin("ann");
    URI api = server.uri().resolve("/api/v1/");
    JsonNode listed =
        Raw.bodiless("GET", api.resolve("secrets"))
            .with("X-API-Key", key)
            .answer(200)
            .at("/items/0");
    assertThat(listed.toString()).contains("tokenUrl").doesNotContain(RealProvider.CLIENT_SECRET);
    HttpRequest.Builder put =
        HttpRequest.newBuilder(api.resolve("secrets/crm")).header("X-API-Key", key);
    ObjectNode body = ((ObjectNode) listed).without("name");
    body.put("value", RealProvider.CLIENT_SECRET);
    assertThat(open(put.PUT(HttpRequest.BodyPublishers.ofString(body.toString()))).statusCode())
        .isEqualTo(200);
    assertThat(
            open(put.PUT(HttpRequest.BodyPublishers.ofString(body.without("oauth").toString())))
                .statusCode())
        .isEqualTo(409);

    assertThat(
            open(HttpRequest.newBuilder(callbackFor(rack, "ann")).header("X-API-Key", key))
                .statusCode())
        .isEqualTo(200);
    assertThat(
            Raw.bodiless("GET", api.resolve("sign-ins"))
                .with("X-API-Key", key)
                .answer(200)
                .at("/items/0/user")
                .asText())
        .isEqualTo("ann");
    Raw delete = Raw.bodiless("DELETE", api.resolve("sign-ins/crm/ann")).with("X-API-Key", key);
    assertThat(delete.statusOnly()).isEqualTo(204);
    assertThat(call(rack, "ann").verdict()).isEqualTo(Verdict.PENDING);
  }
}
