package dev.toolrack.http;

import static dev.toolrack.Verdict.DENIED;
import static dev.toolrack.Verdict.FAILED;
import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.toolrack.AllowedHosts;
import dev.toolrack.SideEffect;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.ProxySelector;
import java.nio.file.Path;
import java.security.KeyStore;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpTargetTest {

  @Test
  void hostOutsideTheAllowListIsDenied() throws IOException {
    try (Rig rig =
        new Rig(HttpTarget.builder().allowedHosts(AllowedHosts.of("127.0.0.1")).build())) {
      assertThat(rig.get("$url/in").sent("{}").target()).isEqualTo("/in");

      rig.get("http://localhost:" + rig.server.address().getPort());
      rig.assertNothingSent(rig.call(), DENIED, "allowed hosts");
    }
  }

  @Test
  void requestGoesThroughTheGivenProxy() throws IOException {
    try (WireServer proxy = new WireServer();
        Rig rig = new Rig(HttpTarget.builder().proxy(ProxySelector.of(proxy.address())).build())) {
      assertResult(rig.get("$url/orders").call(), OK, "ok");

      assertThat(proxy.take().get(0).target()).isEqualTo(rig.server.url() + "/orders");
      assertThat(rig.server.connections()).isZero();
    }
  }

  @Test
  void tlsUsesTheGivenTrustAndProtocols(@TempDir Path folder) throws Exception {
    SSLContext tls = selfSigned(folder.resolve("keys.p12"));
    SSLParameters older = new SSLParameters(null, new String[] {"TLSv1.2"});
    try (WireServer server = new WireServer(tls.getServerSocketFactory());
        Rig trusting = new Rig(HttpTarget.builder().sslContext(tls).sslParameters(older).build());
        Rig wary = new Rig()) {
      server.replies(
          (request, socket) ->
              Reply.of(200, ((SSLSocket) socket).getSession().getProtocol()).send(request, socket));
      String http = "{'method':'POST','url':'" + server.url().replace("http:", "https:") + "'}";

      assertResult(wary.tool(http).call(), UPSTREAM_ERROR, "TLS", "Nothing was sent");
      assertResult(trusting.tool(http).call(), OK, "TLSv1.2");
      assertResult(
          trusting.tool(http.replace("127.0.0.1", "localhost")).call(), UPSTREAM_ERROR, "TLS");
      assertThat(server.take()).hasSize(1);
    }
  }

  @Test
  void callsReuseConnectionsAndThreads() throws IOException {
    try (Rig rig = new Rig().get("$url")) {
      rig.server.replies(Reply.of(200, "ok"));
      long before = ManagementFactory.getThreadMXBean().getTotalStartedThreadCount();
      for (int i = 0; i < 200; i++) {
        rig.sent("{}");
      }

      assertThat(rig.server.connections()).isEqualTo(1);
      assertThat(ManagementFactory.getThreadMXBean().getTotalStartedThreadCount() - before)
          .isLessThan(50);
    }
  }

  @Test
  void threadsStartWithTheFirstRequestAndEndWithClose() throws Exception {
    Set<Thread> others = clientThreads();
    Set<Thread> own;
    try (Rig rig = new Rig().get("$url")) {
      assertThat(clientThreads()).isSubsetOf(others);
      rig.sent("{}");
      own = clientThreads();
      own.removeAll(others);
      assertThat(own).isNotEmpty().allMatch(Thread::isDaemon);
    }

    for (Thread thread : own) {
      if (Runtime.version().feature() >= 21 || thread.getName().equals("toolrack-http")) {
        thread.join(20_000);
        assertThat(thread.isAlive()).as(thread.getName()).isFalse();
      }
    }
  }

  @Test
  void closeLetsARequestInFlightFinishAndFailsLaterOnes() throws Exception {
    HttpTarget target = HttpTarget.create();
    Semaphore closed = new Semaphore(0);
    Reply afterClose = (request, socket) -> closed.acquire();
    try (Rig rig = new Rig(target).get("$url")) {
      rig.server.replies(afterClose.then(Reply.of(200, "late")));
      FutureTask<ToolResult> inFlight = new FutureTask<>(rig::call);
      new Thread(inFlight).start();
      assertThat(rig.server.awaitRequest()).isTrue();

      target.close();
      closed.release();

      assertThat(inFlight.get(20, TimeUnit.SECONDS).text()).isEqualTo("late");
      assertResult(rig.call(), FAILED, "closed");
    }
  }

  @Test
  void builderRefusesAnUnusableTimeout() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HttpTarget.builder().timeout(Duration.ZERO));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> HttpTarget.builder().timeout(Duration.ofDays(2)));
  }

  private static Set<Thread> clientThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches("toolrack-http|HttpClient-.*"))
        .collect(toSet());
  }

  private static SSLContext selfSigned(Path file) throws Exception {
    String password = "throwaway";
    ProcessBuilder keytool =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-keystore",
            file.toString(),
            "-storepass",
            password);
    keytool
        .command()
        .addAll(List.of("-genkeypair -keyalg EC -dname CN=test -ext san=ip:127.0.0.1".split(" ")));
    assertThat(keytool.start().waitFor()).isZero();

    KeyStore keys = KeyStore.getInstance(file.toFile(), password.toCharArray());
    KeyManagerFactory identity = KeyManagerFactory.getInstance("PKIX");
    identity.init(keys, password.toCharArray());
    TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
    trust.init(keys);
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(identity.getKeyManagers(), trust.getTrustManagers(), null);
    return context;
  }

  @ParameterizedTest
  @CsvSource({
    "get,READ_ONLY",
    "HEAD,READ_ONLY",
    "Put,IDEMPOTENT_WRITE",
    "DELETE,DESTRUCTIVE",
    "POST,NON_IDEMPOTENT_WRITE",
    "PATCH,NON_IDEMPOTENT_WRITE"
  })
  void theSideEffectFollowsTheMethod(String method, SideEffect expected) throws Exception {
    try (Rig own = new Rig()) {
      own.get("$url").tool("{'url':'$url','method':'" + method + "'}");

      assertThat(own.rack.view().list())
          .extracting(ToolDescriptor::sideEffect)
          .containsExactly(SideEffect.READ_ONLY, expected);
    }
  }

  @Test
  void theHostGetsTheStatusOfTheLastAnswer() throws Exception {
    try (Rig own = new Rig()) {
      own.server.replies(
          WireServer.Reply.of(201, "made", "Connection: close"),
          WireServer.Reply.of(404, "gone", "Connection: close"),
          WireServer.Reply.DROP);
      own.get("$url");

      assertThat(own.call().metadata().path("status").asInt()).isEqualTo(201);
      assertThat(own.call().metadata().path("status").asInt()).isEqualTo(404);
      assertThat(own.call().metadata()).isEmpty();
    }
  }
}
