package dev.toolrack.http;

import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RetryTest {
  private static final String MAY_HAVE_HAPPENED = "write may have happened";

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource({"503, 0, 1", "503, 2, 3", "429, 1, 2", "500, 2, 1", "404, 2, 1"})
  void onlyTransientStatusIsRetriedAndOnlyOnRequest(int status, int retries, int requests) {
    rig.tool("{'url':'$url'" + (retries > 0 ? ",'retries':" + retries : "") + "}");
    rig.server.replies(Reply.of(status, "busy"));

    assertResult(rig.call(), UPSTREAM_ERROR, "HTTP " + status, "busy");
    assertThat(rig.server.take()).hasSize(requests);
  }

  @Test
  void retrySendsTheSameBytes() {
    rig.register(
        rig.definition("{'method':'POST','url':'$url','body':[1],'retries':2}")
            .put("sideEffect", "idempotent-write"));
    rig.server.replies(Reply.DROP, Reply.of(502, "", "Retry-After: soon"), Reply.of(200, "done"));

    assertResult(rig.call(), OK, "done");
    assertThat(rig.server.take()).extracting(Received::body).containsExactly("[1]", "[1]", "[1]");
  }

  @Test
  void retryWaitsAtLeastAsLongAsAsked() {
    rig.tool("{'url':'$url','retries':1}");
    rig.server.replies(Reply.of(429, "", "Retry-After: 1"), Reply.of(200, "done"));
    long start = System.nanoTime();

    assertResult(rig.call(), OK, "done");
    assertThat(Duration.ofNanos(System.nanoTime() - start))
        .isGreaterThanOrEqualTo(Duration.ofSeconds(1));
  }

  @ParameterizedTest
  @ValueSource(strings = {"3600", "99999999999999999999999", "Fri, 31 Dec 9999 23:59:59 GMT"})
  void waitPastTheDeadlineEndsTheCallAtOnce(String retryAfter) {
    rig.tool("{'url':'$url','retries':3}");
    rig.server.replies(Reply.of(429, "slow down", "Retry-After: " + retryAfter));

    assertResult(rig.call(), UPSTREAM_ERROR, "429", "asks for a wait", "slow down");
    assertThat(rig.server.take()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"POST, 1", "PUT, 2", "PATCH, 1", "DELETE, 2"})
  void droppedWriteMayHaveHappened(String method, int requests) {
    rig.tool("{'method':'" + method + "','url':'$url'}");
    rig.server.replies(Reply.DROP);

    assertResult(rig.call(), UPSTREAM_ERROR, MAY_HAVE_HAPPENED);
    assertThat(rig.server.take()).hasSize(requests);
  }

  @Test
  void droppedGetIsSentAgainByTheJdk() {
    rig.server.replies(Reply.DROP);

    assertThat(rig.get("$url").call().text())
        .isEqualTo("The connection ended without a valid answer.");
    assertThat(rig.server.take()).hasSize(2);
  }

  @Test
  void refusedWriteIsToldFromAnUncertainOne() {
    rig.tool("{'method':'PUT','url':'$url','retries':1}");

    rig.server.replies(Reply.of(409, ""));
    assertThat(rig.call().text()).isEqualTo("The server answered HTTP 409.");
    rig.server.replies(Reply.of(500, ""));
    assertResult(rig.call(), UPSTREAM_ERROR, "500", MAY_HAVE_HAPPENED);
    rig.server.replies(Reply.DROP, Reply.of(409, ""));
    assertResult(rig.call(), UPSTREAM_ERROR, "409", MAY_HAVE_HAPPENED);
    rig.server.replies(Reply.redirect(303, "/receipt"), Reply.of(404, ""));
    assertResult(rig.call(), UPSTREAM_ERROR, "404", MAY_HAVE_HAPPENED);
  }

  @Test
  void writeThatCouldNotConnectWasNotSent() throws IOException {
    // A bound socket that does not listen refuses connections, and keeps the port from others.
    try (Socket reserved = new Socket()) {
      reserved.bind(new InetSocketAddress("127.0.0.1", 0));
      rig.tool("{'method':'POST','url':'http://127.0.0.1:" + reserved.getLocalPort() + "'}");

      assertResult(
          rig.call(), UPSTREAM_ERROR, "Could not connect to the server. Nothing was sent.");
    }
  }

  @ParameterizedTest
  @CsvSource({"PUT, OK, 2", "DELETE, OK, 2", "POST, UPSTREAM_ERROR, 1"})
  void anIdempotentRequestIsSentOnceMoreIfItsConnectionCloses(
      String method, Verdict verdict, int requests) {
    rig.server.replies(Reply.DROP, Reply.of(200, "ok"));

    assertThat(rig.tool("{'method':'" + method + "','url':'$url'}").call().verdict())
        .isEqualTo(verdict);
    assertThat(rig.server.take()).hasSize(requests);
  }

  @Test
  void aGetThatIsSentAgainKeepsTheOneDeadline() {
    // The second answer would come within a fresh limit, but not within the first.
    Reply pause = (request, socket) -> Thread.sleep(900);
    rig.server.replies(pause.then(Reply.DROP), pause.then(Reply.of(200, "late")));

    assertThat(rig.tool("{'url':'$url','timeoutMs':1200}").call().verdict())
        .isEqualTo(Verdict.TIMEOUT);
    assertThat(Thread.currentThread().isInterrupted()).isFalse();
  }
}
