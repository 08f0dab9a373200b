package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.JWSSigner;
import com.nimbusds.jose.crypto.ECDSASigner;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.jwk.Curve;
import com.nimbusds.jose.jwk.ECKey;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.gen.ECKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.PlainJWT;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.oauth.TokenIssuer;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The server as a resource server, with an issuer that signs whatever a test wants. */
class TokensManualTest extends ServerFixture {
  private final HttpTarget http = HttpTarget.create();
  private final AtomicInteger fetches = new AtomicInteger();
  private HttpServer provider;
  private URI issuerUrl;
  private TokenIssuer issuer;
  private volatile ECKey key;
  private volatile boolean down;

  @BeforeEach
  void startProvider() throws Exception {
    key = newKey("one");
    provider = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    issuerUrl = URI.create("http://127.0.0.1:" + provider.getAddress().getPort() + "/realm");
    serve(
        "/realm/.well-known/openid-configuration",
        () -> Json.write(Map.of("issuer", issuerUrl, "jwks_uri", issuerUrl + "/keys")));
    serve(
        "/realm/keys",
        () -> {
          fetches.incrementAndGet();
          return new JWKSet(key).toString();
        });
    provider.start();

    TokenIssuer issuer = TokenIssuer.of(http, issuerUrl, "https://tools.example");
    builder.issuer(issuer);
    builder.adminApi(AdminSettings.defaults());
    this.issuer = issuer;
  }

  private void serve(String path, Supplier<String> answer) {
    provider.createContext(
        path,
        call -> {
          try (call) {
            call.sendResponseHeaders(down ? 503 : 200, 0);
            call.getResponseBody().write(answer.get().getBytes(UTF_8));
          }
        });
  }

  @AfterEach
  void stopProvider() {
    provider.stop(0);
    http.close();
  }

  private static ECKey newKey(String id) throws Exception {
    return new ECKeyGenerator(Curve.P_256).keyID(id).generate();
  }

  private static Date in(int seconds) {
    return Date.from(Instant.now().plusSeconds(seconds));
  }

  private JWTClaimsSet.Builder claims() {
    return new JWTClaimsSet.Builder()
        .issuer(issuerUrl.toString())
        .audience("https://tools.example")
        .subject("ann")
        .claim("scope", "openid toolset:support")
        .expirationTime(in(600));
  }

  private String signed(JWTClaimsSet.Builder claims) throws Exception {
    return signed(claims, JWSAlgorithm.ES256, key.getKeyID(), new ECDSASigner(key));
  }

  private static String signed(
      JWTClaimsSet.Builder claims, JWSAlgorithm algorithm, String id, JWSSigner signer)
      throws Exception {
    SignedJWT token =
        new SignedJWT(new JWSHeader.Builder(algorithm).keyID(id).build(), claims.build());
    token.sign(signer);
    return token.serialize();
  }

  private Raw call(String path, String tool, String token) {
    return Raw.call(at(path), tool, "{}")
        .with("Authorization", token == null ? null : "Bearer " + token);
  }

  private Raw whoami(String token) {
    return call("/mcp/support", "whoami", token);
  }

  @Test
  void aTokenWorksBesideAKeyAndItsSubjectIsTheCaller() throws Exception {
    assertThat(whoami(signed(claims())).text()).startsWith("ann on");
    assertThat(
            whoami(
                    signed(
                        claims()
                            .audience("https://tools.example/mcp/support")
                            .claim("scope", null)
                            .claim("scp", List.of("toolset:support"))))
                .text())
        .startsWith("ann on");
    assertThat(whoami(desk).text()).startsWith("desk on");
    assertThat(fetches).hasValue(1);
  }

  @Test
  void aClientWithoutATokenIsToldWhereToGetOneWhateverExists() throws Exception {
    for (String set : List.of("support", "absent")) {
      try (Raw refused = call("/mcp/" + set, "whoami", null).send()) {
        assertThat(refused.status()).isEqualTo(401);
        assertThat(refused.header("WWW-Authenticate"))
            .isEqualTo(
                "Bearer scope=\"toolset:%s\", resource_metadata=\"https://tools.example/.well-known/oauth-protected-resource/mcp/%1$s\"",
                set);
      }
      assertThat(
              Raw.bodiless("GET", at("/.well-known/oauth-protected-resource/mcp/" + set))
                  .with("Host", "tools.example")
                  .answer(200))
          .isEqualTo(
              Raw.json(
                  "{'resource':'https://tools.example/mcp/%s','authorization_servers':['%s'],'bearer_methods_supported':['header'],'scopes_supported':['toolset:%1$s']}"
                      .formatted(set, issuerUrl)));
    }
  }

  @Test
  void everyKindOfBadTokenGets401() throws Exception {
    List<String> bad =
        List.of(
            signed(claims().audience("https://other.example")),
            signed(claims().audience("https://tools.example/mcp/other")),
            signed(claims().issuer(issuerUrl + "/")),
            signed(claims().expirationTime(in(-2))),
            signed(claims().expirationTime(null)),
            signed(claims().notBeforeTime(in(300))),
            signed(claims().subject(null)),
            signed(claims(), JWSAlgorithm.ES256, "one", new ECDSASigner(newKey("one"))),
            signed(claims(), JWSAlgorithm.ES256, "unknown", new ECDSASigner(newKey("unknown"))),
            signed(
                claims(), JWSAlgorithm.HS256, "one", new MACSigner(key.toPublicKey().getEncoded())),
            new PlainJWT(claims().build()).serialize(),
            "opaque",
            "a.b.c",
            "bnVsbA.bnVsbA.bnVsbA");
    for (String token : bad) {
      try (Raw refused = whoami(token).send()) {
        assertThat(refused.status()).as("token %s", bad.indexOf(token)).isEqualTo(401);
        assertThat(refused.header("WWW-Authenticate"))
            .contains("error=\"invalid_token\"", "resource_metadata");
      }
    }
    assertThat(shop.rack.executions().list()).isEmpty();
  }

  @Test
  void aTokenOpensOnlyTheToolsetsOfItsScopes() throws Exception {
    String token = signed(claims().claim("scope", "toolset:other toolset:* admin"));
    try (Raw refused = whoami(token).send()) {
      assertThat(refused.status()).isEqualTo(403);
      assertThat(refused.header("WWW-Authenticate"))
          .contains("error=\"insufficient_scope\", scope=\"toolset:support\"");
    }
    assertThat(call("/mcp", "whoami", token).statusOnly()).isEqualTo(403);
    assertThat(
            Raw.bodiless("GET", at("/api/v1/tools"))
                .with("Authorization", "Bearer " + token)
                .statusOnly())
        .isEqualTo(403);
  }

  @Test
  void aSubjectCannotPassForAKeyOrALocalUser() throws Exception {
    for (String subject : List.of("desk", "cli:root", "anonymous")) {
      assertThat(whoami(signed(claims().subject(subject))).statusOnly()).isEqualTo(403);
    }
  }

  @Test
  void aNewKeyIsFetchedAndUnknownKeysCauseNoStorm() throws Exception {
    assertThat(whoami(signed(claims())).statusOnly()).isEqualTo(200);
    key = newKey("two");
    assertThat(whoami(signed(claims())).statusOnly()).isEqualTo(200);
    for (int i = 0; i < 30; i++) {
      assertThat(
              whoami(signed(claims(), JWSAlgorithm.ES256, "id" + i, new ECDSASigner(key)))
                  .statusOnly())
          .isEqualTo(401);
    }
    assertThat(fetches.get()).isLessThan(10);
  }

  @Test
  void whileTheIssuerIsDownATokenIsNotCalledWrong() throws Exception {
    down = true;
    for (int i = 0; i < 4; i++) {
      assertThat(whoami(signed(claims())).statusOnly()).isEqualTo(503);
    }
    assertThat(whoami(desk).statusOnly()).isEqualTo(200);
  }

  @Test
  void theTenantComesFromItsClaimAndNeverFallsBackOnTheRack() throws Exception {
    builder.issuer(issuer.withTenantClaim("org"));
    assertThat(whoami(signed(claims().claim("org", "acme"))).text()).startsWith("ann on");
    assertThat(shop.rack.tenant("acme").executions().list()).hasSize(1);
    for (Object wrong : Arrays.asList(null, "", "a/b", List.of("acme", "globex"))) {
      assertThat(whoami(signed(claims().claim("org", wrong))).statusOnly()).isEqualTo(401);
    }
  }

  @Test
  @Tag("slow")
  void whenATokenExpiresItsStreamEndsAndItsRunningCallFinishes() throws Exception {
    assertThat(whoami(signed(claims())).statusOnly()).isEqualTo(200);
    String token = signed(claims().expirationTime(in(5)));
    try (Raw write = call("/mcp/support", "slow_write", token).send();
        Raw stream =
            Raw.listen(at("/mcp/support")).with("Authorization", "Bearer " + token).send()) {
      assertThat(stream.next().path("method").asText()).contains("acknowledged");
      assertThat(stream.next().has("error")).isTrue();
      assertThat(whoami(token).statusOnly()).isEqualTo(401);
      shop.release.countDown();
      assertThat(write.text()).isEqualTo("released");
    }
  }
}
