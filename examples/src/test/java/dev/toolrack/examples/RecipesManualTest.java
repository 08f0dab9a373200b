package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.Interceptor;
import dev.toolrack.Secret;
import dev.toolrack.SecretSource;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesManualTest {
  private static final String LOOKUP =
      """
      {"name": "lookup_order", "type": "http",
       "inputSchema": {"type": "object", "properties": {"order_id": {"type": "string"}}, "required": ["order_id"]},
       "configuration": {"http": {"url": "%s/orders/{{order_id}}", "headers": %s}}}
      """;
  private static final String ORDER = "{\"order_id\": \"A-17\"}";

  private final List<String> keysReceived = new CopyOnWriteArrayList<>();
  private volatile Instant now = Instant.EPOCH;
  private final InstantSource clock = () -> now;
  private volatile int status = 200;
  private HttpServer api;

  static final class CircuitBreaker implements Interceptor {
    private static final int MAX_FAILURES = 5;
    private static final Duration PAUSE = Duration.ofSeconds(30);

    private record Circuit(Optional<String> tenant, String tool) {}

    private record Failures(int inARow, Instant retryAt) {}

    private final Map<Circuit, Failures> failing = new ConcurrentHashMap<>();
    private final InstantSource clock;

    CircuitBreaker(InstantSource clock) {
      this.clock = clock;
    }

    @Override
    public ToolResult intercept(ToolCall call, ToolHandler next) throws Exception {
      Circuit circuit = new Circuit(call.caller().tenant(), call.tool().name());
      if (!mayTry(circuit)) {
        return ToolResult.error(
            Verdict.UPSTREAM_ERROR, "The service is down, so nothing was sent. Try again later.");
      }
      ToolResult result = next.handle(call);
      boolean upstream = result.verdict() == Verdict.UPSTREAM_ERROR;
      int status = result.metadata().path("status").asInt(503); // No status means no answer.
      if (result.verdict() == Verdict.TIMEOUT || (upstream && status >= 500)) {
        Instant retryAt = clock.instant().plus(PAUSE);
        failing.compute(
            circuit, (key, old) -> new Failures(old == null ? 1 : old.inARow() + 1, retryAt));
      } else if (upstream || !result.isError()) {
        failing.remove(circuit); // Even a 404 shows that the server is up.
      }
      return result;
    }

    private boolean mayTry(Circuit circuit) {
      Failures seen = failing.get(circuit);
      if (seen == null || seen.inARow() < MAX_FAILURES) {
        return true;
      }
      // Many calls may arrive when the pause ends. Only the one that wins the replace goes on.
      Instant now = clock.instant();
      return !now.isBefore(seen.retryAt())
          && failing.replace(circuit, seen, new Failures(seen.inARow(), now.plus(PAUSE)));
    }
  }

  static final class VaultSecrets implements SecretSource {
    private record Cached(Secret secret, Instant until) {}

    private final Map<String, Cached> cache = new ConcurrentHashMap<>();
    private final Function<String, Optional<String>> vault;
    private final AllowedHosts hosts;

    VaultSecrets(Function<String, Optional<String>> vault, AllowedHosts hosts) {
      this.vault = vault;
      this.hosts = hosts;
    }

    @Override
    public Optional<Secret> find(String name, Caller caller) {
      if (!name.startsWith("vault_")) {
        return Optional.empty(); // The rack then looks in its own secrets.
      }
      Cached cached = cache.get(path(name, caller));
      boolean fresh = cached != null && Instant.now().isBefore(cached.until());
      return Optional.of(fresh ? cached.secret() : read(name, caller));
    }

    @Override
    public Optional<Secret> renew(String name, Caller caller, Secret rejected) {
      return Optional.of(read(name, caller));
    }

    private Secret read(String name, Caller caller) {
      String path = path(name, caller);
      String value =
          vault.apply(path).orElseThrow(() -> new ToolException("No key is set for this service."));
      Secret secret = Secret.of(value, hosts);
      cache.put(path, new Cached(secret, Instant.now().plusSeconds(300)));
      return secret;
    }

    private static String path(String name, Caller caller) {
      return caller.tenant().map(id -> "tenant-" + id).orElse("rack") + "/" + name;
    }
  }

  @BeforeEach
  void startApi() throws IOException {
    api = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    api.createContext(
        "/",
        exchange -> {
          try (exchange) {
            String key = String.valueOf(exchange.getRequestHeaders().getFirst("X-Key"));
            keysReceived.add(key);
            byte[] body = "shipped".getBytes(UTF_8);
            exchange.sendResponseHeaders(key.startsWith("revoked") ? 401 : status, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    api.start();
  }

  @AfterEach
  void stopApi() {
    api.stop(0);
  }

  @Test
  void theBreakerOpensForOneTenantAndClosesWhenTheServerIsBack() {
    Toolrack rack =
        Toolrack.builder()
            .target(HttpTarget.create())
            .interceptor(new CircuitBreaker(clock))
            .build();
    try (rack) {
      rack.tools().register(lookup("{}"));
      ToolView acme = rack.tenant("acme").view();

      status = 404;
      callTenTimes(acme);
      assertThat(keysReceived).hasSize(10);

      status = 503;
      assertThat(callTenTimes(acme).text()).contains("nothing was sent");
      assertThat(keysReceived).hasSize(15);

      status = 200;
      assertThat(rack.tenant("other").view().call("lookup_order", ORDER).isError()).isFalse();
      assertThat(acme.call("lookup_order", ORDER).isError()).isTrue();

      now = now.plusSeconds(30);
      assertThat(callTenTimes(acme).text()).isEqualTo("shipped");
      assertThat(keysReceived).hasSize(26);
    }
  }

  @Test
  void onlyOneOfManyCallsTriesTheServerAfterThePause() throws Exception {
    AtomicInteger runs = new AtomicInteger();
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try (Toolrack rack = Toolrack.builder().interceptor(new CircuitBreaker(clock)).build()) {
      rack.tools()
          .register(
              Tool.builder("lookup_order").build(),
              call -> {
                runs.incrementAndGet();
                return ToolResult.error(Verdict.TIMEOUT, "No answer.");
              });
      for (int i = 0; i < 10; i++) {
        rack.view().call("lookup_order", "{}");
      }
      now = now.plusSeconds(30);

      List<CompletableFuture<ToolResult>> calls = new ArrayList<>();
      for (int i = 0; i < 32; i++) {
        calls.add(rack.view().callAsync("lookup_order", "{}", threads));
      }
      for (CompletableFuture<ToolResult> call : calls) {
        call.get(30, SECONDS);
      }

      assertThat(runs).hasValue(6);
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void theVaultGivesEachTenantItsOwnKeyAndIsReadAgainAfterA401() {
    Map<String, String> stored = new ConcurrentHashMap<>();
    List<String> reads = new ArrayList<>();
    Function<String, Optional<String>> vault =
        path -> {
          reads.add(path);
          return Optional.ofNullable(stored.get(path));
        };
    stored.put("rack/vault_crm", "key-of-rack");
    stored.put("tenant-acme/vault_crm", "revoked-key");
    AllowedHosts apiHosts = AllowedHosts.of("127.0.0.1");

    SecretSource secrets = new VaultSecrets(vault, apiHosts);
    Toolrack rack = Toolrack.builder().target(HttpTarget.create()).secretSource(secrets).build();

    try (rack) {
      rack.tools().register(lookup("{\"X-Key\": \"{{secret:vault_crm}}\"}"));
      rack.secrets().put("vault_crm", "never-a-fallback");
      ToolView acme = rack.tenant("acme").view();

      callTenTimes(rack.view());
      assertThat(reads).containsExactly("rack/vault_crm");
      assertThat(keysReceived).containsOnly("key-of-rack");

      assertThat(acme.call("lookup_order", ORDER).verdict()).isEqualTo(Verdict.UPSTREAM_ERROR);
      stored.put("tenant-acme/vault_crm", "key-of-acme");
      keysReceived.clear();
      assertThat(acme.call("lookup_order", ORDER).text()).isEqualTo("shipped");
      assertThat(rack.tenant("other").view().call("lookup_order", ORDER))
          .hasToString("FAILED: No key is set for this service.");
      assertThat(keysReceived).containsExactly("revoked-key", "key-of-acme");
    }
  }

  @Test
  void aToolIsTestedThroughAViewWithoutItsServer() throws IOException {
    Path file = Path.of("tools/lookup_order.json");

    try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      rack.secrets().put("shop_url", "https://shop.example");
      rack.secrets().put("shop_api_key", "any-value");
      rack.tools().registerAll(Tool.read(file));
      ToolView view = rack.view();

      JsonNode request =
          view.dryRun("lookup_order", "{\"order_id\": \"A-17\"}").json().orElseThrow();
      assertThat(request.path("url").asText()).endsWith("/orders/A-17");
      assertThat(view.dryRun("lookup_order", "{}").verdict()).isEqualTo(Verdict.INVALID_ARGUMENTS);
      assertThat(rack.tools().lint()).isEmpty();
    }
  }

  @Test
  void aUserReachesOnlyTheirOwnOrders() throws IOException {
    Map<String, String> owners = Map.of("A-17", "acme/ann", "B-1", "acme/bob");

    Interceptor ownOrdersOnly =
        (call, next) -> {
          if (call.tool().name().equals("lookup_order")) {
            String owner = owners.get(call.arguments().path("order_id").asText());
            if (!call.caller().qualifiedId().equals(owner)) {
              return ToolResult.error(Verdict.DENIED, "This user has no such order.");
            }
          }
          return next.handle(call);
        };

    try (Toolrack rack =
        Toolrack.builder().target(HttpTarget.create()).interceptor(ownOrdersOnly).build()) {
      rack.secrets().put("shop_url", "http://127.0.0.1:" + api.getAddress().getPort());
      rack.secrets().put("shop_api_key", "any-value");
      rack.tools().registerAll(Tool.read(Path.of("tools/lookup_order.json")));
      ToolView ann = rack.tenant("acme").view().as(Caller.of("ann"));

      assertThat(ann.call("lookup_order", "{\"order_id\":\"B-1\",\"id\":\"A-17\"}").verdict())
          .isEqualTo(Verdict.DENIED);
      assertThat(verdictFor(rack, "acme", "ann")).isEqualTo(Verdict.OK);
      assertThat(verdictFor(rack, "acme", "bob")).isEqualTo(Verdict.DENIED);
      assertThat(verdictFor(rack, "other", "ann")).isEqualTo(Verdict.DENIED);
      assertThat(keysReceived).hasSize(1);
    }
  }

  @Test
  void aToolThatOneNodeDisablesIsDisabledOnTheOtherAndAfterARestart(@TempDir Path folder)
      throws InterruptedException {
    String url = "jdbc:sqlite:" + folder.resolve("rack.db");
    String key = MasterKey.generate().toText();
    List<Tool> definitions = List.of(lookup("{}"));
    CountDownLatch changed = new CountDownLatch(1);

    try (Toolrack first = startNode(url, key, definitions);
        Toolrack second = startNode(url, key, definitions)) {
      ToolView view = second.view();
      assertThat(view.call("lookup_order", ORDER).text()).isEqualTo("shipped");
      view.onChange(changed::countDown);

      first.tools().disable("lookup_order");

      assertThat(changed.await(30, SECONDS)).isTrue();
      assertThat(view.call("lookup_order", ORDER).verdict()).isEqualTo(Verdict.DISABLED);
    }
    try (Toolrack restarted = startNode(url, key, definitions)) {
      assertThat(restarted.view().list()).isEmpty();
      assertThat(restarted.executions().list()).hasSize(2);
    }
  }

  static Toolrack startNode(String jdbcUrl, String masterKey, List<Tool> definitions) {
    JdbcStore store = JdbcStore.open(jdbcUrl, MasterKey.parse(masterKey));
    Toolrack rack = Toolrack.builder().store(store).target(HttpTarget.create()).build();
    rack.tools().putAll(definitions); // Unlike registerAll, this accepts a name that is stored.
    return rack;
  }

  private Tool lookup(String headers) {
    return Tool.fromJson(
        LOOKUP.formatted("http://127.0.0.1:" + api.getAddress().getPort(), headers));
  }

  /** Returns the last result. */
  private static ToolResult callTenTimes(ToolView view) {
    for (int i = 0; i < 9; i++) {
      view.call("lookup_order", ORDER);
    }
    return view.call("lookup_order", ORDER);
  }

  private static Verdict verdictFor(Toolrack rack, String tenant, String user) {
    return rack.tenant(tenant).view().as(Caller.of(user)).call("lookup_order", ORDER).verdict();
  }
}
