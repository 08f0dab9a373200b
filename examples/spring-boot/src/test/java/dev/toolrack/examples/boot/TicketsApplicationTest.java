package dev.toolrack.examples.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Execution;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.springai.SpringAiTools;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.security.authentication.TestingAuthenticationToken;
import org.springframework.security.core.context.SecurityContextHolder;

/** Runs on Spring Boot 4 here, and on 3.5 in the module beside this one. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TicketsApplicationTest {
  private static final String TRACE = "4bf92f3577b34da6a3ce929d0e0e4736";

  private final List<String> traces = new CopyOnWriteArrayList<>();
  private KeyPair keys;
  private Path publicKey;
  private HttpServer weather;
  private ConfigurableApplicationContext context;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    keys = KeyPairGenerator.getInstance("RSA").generateKeyPair();
    publicKey =
        Files.writeString(
            folder.resolve("key.pem"),
            "-----BEGIN PUBLIC KEY-----\n"
                + Base64.getEncoder().encodeToString(keys.getPublic().getEncoded())
                + "\n-----END PUBLIC KEY-----\n");
    weather = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    weather.createContext(
        "/",
        exchange -> {
          traces.add(exchange.getRequestHeaders().getFirst("traceparent"));
          byte[] body =
              ("Dry for " + exchange.getRequestHeaders().getFirst("Authorization")).getBytes(UTF_8);
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    weather.start();
    context = run();
  }

  private ConfigurableApplicationContext run(String... more) {
    return new SpringApplicationBuilder(TicketsApplication.class)
        .properties(
            "server.address=127.0.0.1",
            "server.port=0",
            "logging.level.root=warn",
            "spring.main.banner-mode=off",
            "JWT_PUBLIC_KEY=" + publicKey.toUri(),
            "WEATHER_KEY=sk-4f9c2b7e81d6",
            "WEATHER_URL=http://127.0.0.1:" + weather.getAddress().getPort())
        .properties(more)
        .run();
  }

  @AfterAll
  void stop() {
    context.close();
    weather.stop(0);
  }

  private static String urlOf(ConfigurableApplicationContext application) {
    return "http://127.0.0.1:" + application.getEnvironment().getProperty("local.server.port");
  }

  private String token(String user, String scope) throws Exception {
    SignedJWT token =
        new SignedJWT(
            new JWSHeader(JWSAlgorithm.RS256),
            new JWTClaimsSet.Builder().subject(user).claim("scope", scope).build());
    token.sign(new RSASSASigner(keys.getPrivate()));
    return "Bearer " + token.serialize();
  }

  private McpSyncClient client(String user, String scope) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder()
            .header("Authorization", token(user, scope))
            .header("traceparent", "00-" + TRACE + "-00f067aa0ba902b7-01");
    McpSyncClient client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(urlOf(context))
                    .jsonMapper(new JacksonMcpJsonMapper(new ObjectMapper()))
                    .requestBuilder(request)
                    .build())
            .jsonSchemaValidator(
                (schema, value) -> {
                  throw new AssertionError("no tool has an output schema");
                })
            .requestTimeout(Duration.ofMinutes(1))
            .build();
    client.initialize();
    return client;
  }

  private static String call(McpSyncClient client, String tool, Map<String, Object> arguments) {
    return ((McpSchema.TextContent)
            client
                .callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build())
                .content()
                .get(0))
        .text();
  }

  private static String book(McpSyncClient client, int seats, String contact) {
    return call(client, "book", Map.of("seats", seats, "contact", contact));
  }

  @Test
  void aMethodIsSecuredValidatedTransactionalAndWrittenByTheApplicationsMapper() throws Exception {
    try (McpSyncClient ann = client("ann", "book");
        McpSyncClient bob = client("bob", "read")) {
      assertThat(book(bob, 1, "bob@a.example")).startsWith("The user may not");
      assertThat(book(ann, 50, "ann@a.example")).contains("seats: must be", "9");
      assertThat(book(ann, 1, "nobody")).contains("contact: must be");
      assertThat(book(ann, 8, "ann@a.example"))
          .isEqualTo("{\"booked_by\":\"ann\",\"seats_left\":2}");
      assertThat(book(ann, 3, "ann@a.example")).isEqualTo("Only 2 seats are left.");
      assertThat(book(ann, 2, "ann@a.example")).endsWith("\"seats_left\":0}");
    }
    assertThat(context.getBean(Toolrack.class).executions().tool("book").caller("bob").list())
        .map(Execution::verdict)
        .containsExactly(Verdict.DENIED);
  }

  @Test
  void anExistingToolAndAnHttpToolAreServedWithinTheClientsTrace() throws Exception {
    try (McpSyncClient ann = client("ann", "read")) {
      assertThat(ann.listTools().tools())
          .map(McpSchema.Tool::name)
          .containsExactly("book", "show", "weather");
      assertThat(call(ann, "show", Map.of("day", "Monday"))).isEqualTo("Monday: The Tempest");
      assertThat(call(ann, "weather", Map.of())).isEqualTo("Dry for Bearer [REDACTED]");
    }
    assertThat(traces)
        .singleElement()
        .asString()
        .startsWith("00-" + TRACE)
        .doesNotContain("00f067aa0ba902b7");
  }

  @Test
  void springAiCallsAsTheSignedInUser() {
    SecurityContextHolder.getContext()
        .setAuthentication(new TestingAuthenticationToken("cy", "", "SCOPE_read"));
    try {
      assertThat(
              context
                  .getBean(SpringAiTools.class)
                  .getToolCallbacks()[0]
                  .call("{\"seats\":1,\"contact\":\"c@a.example\"}"))
          .contains("may not");
    } finally {
      SecurityContextHolder.clearContext();
    }
    assertThat(context.getBean(Toolrack.class).executions().caller("cy").list()).hasSize(1);
  }

  private static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  @Test
  void healthNamesTheRack() throws Exception {
    try (ConfigurableApplicationContext other =
        run("management.endpoint.health.show-details=always")) {
      assertThat(
              send(HttpRequest.newBuilder(URI.create(urlOf(other) + "/actuator/health"))
                      .header("Authorization", token("ann", "read")))
                  .body())
          .contains("\"toolrack\"", "\"tools\":3");
    }
  }

  @Test
  void anApplicationThatLetsEveryoneInStillServesNoAnonymousClient() throws Exception {
    try (ConfigurableApplicationContext open =
        run("spring.security.filter.dispatcher-types=error")) {
      HttpResponse<String> answer =
          send(
              HttpRequest.newBuilder(URI.create(urlOf(open) + "/mcp"))
                  .header("Content-Type", "application/json")
                  .POST(
                      HttpRequest.BodyPublishers.ofString(
                          "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/list\"}")));

      assertThat(answer.statusCode()).isEqualTo(401);
      assertThat(answer.headers().firstValue("WWW-Authenticate")).hasValue("Bearer");
    }
  }

  /** Boot would wait for the stream for an hour, and so past this test's own limit. */
  @Test
  void anOpenStreamDoesNotHoldUpAShutdown() throws Exception {
    ConfigurableApplicationContext other = run("spring.lifecycle.timeout-per-shutdown-phase=1h");
    HttpResponse<InputStream> stream =
        HttpClient.newHttpClient()
            .send(
                HttpRequest.newBuilder(URI.create(urlOf(other) + "/mcp"))
                    .header("Authorization", token("ann", "read"))
                    .header("Accept", "text/event-stream")
                    .build(),
                HttpResponse.BodyHandlers.ofInputStream());
    assertThat(stream.statusCode()).isEqualTo(200);

    other.close();

    assertThat(other.isActive()).isFalse();
  }
}
