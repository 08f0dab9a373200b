package dev.toolrack.http;

import static dev.toolrack.Verdict.CANCELLED;
import static dev.toolrack.Verdict.TIMEOUT;
import static dev.toolrack.http.Rig.assertResult;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DeadlineTest {
  private static final Reply HEADERS = Reply.raw("HTTP/1.1 200 OK\r\nContent-Length: 999\r\n\r\n");

  @AutoClose private final Rig rig = new Rig();

  static Stream<Named<Reply>> stalls() {
    Reply drip =
        (request, socket) -> {
          for (int i = 0; i < 999; i++) {
            socket.getOutputStream().write('x');
            Thread.sleep(20);
          }
        };
    return Stream.of(
        Named.of("before the headers", Reply.SILENCE),
        Named.of("before the body", HEADERS),
        Named.of("a byte at a time", HEADERS.then(drip)));
  }

  @ParameterizedTest
  @MethodSource("stalls")
  void deadlineEndsTheCallAndClosesTheSocket(Reply stall) throws InterruptedException {
    rig.tool("{'method':'POST','url':'$url','timeoutMs':700}");
    rig.server.replies(stall);

    assertResult(rig.call(), TIMEOUT, "700 ms", "write may have happened");
    assertThat(rig.server.awaitDisconnect()).isTrue();
  }

  @ParameterizedTest
  @MethodSource("stalls")
  void interruptEndsTheCallAndClosesTheSocket(Reply stall) throws Exception {
    rig.tool("{'method':'POST','url':'$url'}");
    rig.server.replies(stall);
    FutureTask<Boolean> call =
        new FutureTask<>(
            () -> {
              assertResult(rig.call(), CANCELLED, "write may have happened");
              return Thread.interrupted();
            });
    Thread thread = new Thread(call);
    thread.start();

    assertThat(rig.server.awaitRequest()).isTrue();
    thread.interrupt();

    assertThat(call.get(20, TimeUnit.SECONDS)).as("interrupt status").isTrue();
    assertThat(rig.server.awaitDisconnect()).isTrue();
  }

  @RepeatedTest(50)
  void interruptThatCrossesTheHeadersClosesTheSocketToo() throws Exception {
    interruptEndsTheCallAndClosesTheSocket(HEADERS);
  }

  @Test
  void redirectsShareOneDeadline() {
    Reply slow = (request, socket) -> Thread.sleep(200);
    rig.tool("{'url':'$url','timeoutMs':500}");
    rig.server.replies(slow.then(Reply.redirect(302, "/again")));

    ToolResult result = rig.call();

    assertResult(result, TIMEOUT, "500 ms");
    assertThat(result.text()).doesNotContain("write");
  }

  @Test
  void earlierDeadlineOfTheCallerWins() {
    rig.tool("{'url':'$url','timeoutMs':86400000}");
    rig.server.replies(Reply.SILENCE);

    ToolResult result = rig.rack.view().withTimeout(Duration.ofMillis(300)).call(rig.name(), "{}");

    assertResult(result, TIMEOUT, "time limit");
  }

  @Test
  void targetGivesTheDefaultLimit() throws IOException {
    try (Rig hasty = new Rig(HttpTarget.builder().timeout(Duration.ofMillis(150)).build())) {
      hasty.server.replies(Reply.SILENCE);

      assertResult(hasty.get("$url").call(), TIMEOUT, "150 ms");
    }
  }
}
