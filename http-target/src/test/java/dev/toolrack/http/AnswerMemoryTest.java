package dev.toolrack.http;

import static dev.toolrack.Verdict.LIMIT_EXCEEDED;
import static dev.toolrack.Verdict.OK;
import static dev.toolrack.http.Rig.assertResult;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Limits;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.WireServer.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.AbstractList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Flow;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each test begins with another call holding all the rack's memory for answers. */
@Tag("slow")
class AnswerMemoryTest {
  private static final String LARGE =
      IntStream.range(0, 100_000).mapToObj(Integer::toString).collect(joining(" "));
  private static final String CLOSE = "Connection: close";

  private final CountDownLatch freed = new CountDownLatch(1);

  @AutoClose
  private final Rig rig =
      new Rig(
          Toolrack.builder()
              .target(HttpTarget.create())
              .limits(Limits.defaults().withMaxHeldResultBytes(1000)));

  private ToolCall hog;

  @BeforeEach
  void takeAllTheMemory() throws InterruptedException {
    CountDownLatch taken = new CountDownLatch(1);
    rig.rack
        .tools()
        .register(
            Tool.builder("hog").build(),
            call -> {
              call.reserve(1 << 20, Duration.ZERO);
              hog = call;
              taken.countDown();
              freed.await();
              return ToolResult.of(null);
            });
    new Thread(() -> rig.rack.view().call("hog", "{}")).start();
    taken.await();
  }

  @AfterEach
  void freeTheMemory() {
    freed.countDown();
  }

  static Stream<Named<Reply>> largeAnswers() throws IOException {
    String chunks = Integer.toHexString(LARGE.length()) + "\r\n" + LARGE + "\r\n0\r\n\r\n";
    return Stream.of(
        Named.of("declared", Reply.of(200, LARGE, CLOSE).then(Reply.DROP)),
        Named.of(
            "chunked", Reply.raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + chunks)),
        Named.of("until the end", Reply.raw("HTTP/1.1 200 OK\r\n\r\n" + LARGE).then(Reply.DROP)),
        Named.of("gzip", Reply.of(200, gzip(LARGE), "Content-Encoding: gzip")));
  }

  @ParameterizedTest
  @MethodSource("largeAnswers")
  void answerWaitsForMemoryAndThenArrivesWhole(Reply reply) throws Exception {
    rig.get("$url").server.replies(reply);
    FutureTask<ToolResult> call = startAndAwaitItsWaitForMemory();

    freed.countDown();

    assertThat(call.get().text()).isEqualTo(LARGE);
  }

  @ParameterizedTest
  @MethodSource("largeAnswers")
  void answerWithNoRoomInTimeBlamesTheHostAndSaysThatTheWriteHappened(Reply reply) {
    rig.tool("{'method':'PUT','url':'$url','timeoutMs':1500,'retries':2}").server.replies(reply);

    assertResult(rig.call(), LIMIT_EXCEEDED, "HTTP 200", "no memory", "write has happened");
    assertThat(rig.server.take()).hasSize(1);
  }

  @Test
  void smallGzipClaimsWhatItExpandsTo() throws IOException {
    Reply reply = Reply.of(200, gzip("x".repeat(1 << 20)), "Content-Encoding: gzip");
    rig.tool("{'url':'$url','timeoutMs':1500}").server.replies(reply);

    ToolResult result = rig.call();

    assertResult(result, LIMIT_EXCEEDED, "no memory");
    assertThat(result.text()).doesNotContain("write");
  }

  @Test
  void errorBodyClaimsMemoryTooAndItsSocketIsClosed() throws InterruptedException {
    rig.tool("{'method':'POST','url':'$url','timeoutMs':1500}");
    rig.server.replies(Reply.of(500, LARGE));

    assertResult(rig.call(), LIMIT_EXCEEDED, "HTTP 500", "no memory", "write may have happened");
    assertThat(rig.server.awaitDisconnect()).isTrue();
  }

  @Test
  void serverThatGivesUpOnAWaitingCallIsNotBlamed() throws Exception {
    Reply half = Reply.raw("HTTP/1.1 200 OK\r\nContent-Length: 999999\r\n\r\n" + LARGE);
    rig.get("$url").server.replies(half.then(Reply.DROP));
    FutureTask<ToolResult> call = startAndAwaitItsWaitForMemory();

    freed.countDown();

    assertResult(call.get(), LIMIT_EXCEEDED, "no memory");
  }

  @Test
  void smallAnswerAndALengthWithNoBodyNeedNoMemory() {
    rig.server.replies(
        Reply.of(200, "small", CLOSE),
        Reply.raw("HTTP/1.1 200 OK\r\nContent-Length: 99999999999\r\n\r\n"));

    assertResult(rig.get("$url").call(), OK, "small");
    assertResult(rig.tool("{'method':'HEAD','url':'$url'}").call(), OK, "200");
  }

  @Test
  void nothingMoreIsAskedForWhileAChunkHasNoRoom() {
    AtomicInteger asked = new AtomicInteger();
    List<ByteBuffer> tooMuch = List.of(ByteBuffer.allocate(hog.limits().maxResultBytes() + 1));

    assertThatThrownBy(() -> read(asked, body -> body.onNext(tooMuch)))
        .isInstanceOf(AnswerBuffer.TooLargeException.class);
    assertThat(asked).hasValue(1);
  }

  @Test
  void errorWhileCollectingGivesNoPartOfTheBodyAndIsNoFailureOfTheConnection() {
    OutOfMemoryError full = new OutOfMemoryError("staged");
    List<ByteBuffer> failing =
        new AbstractList<>() {
          @Override
          public ByteBuffer get(int index) {
            throw full;
          }

          @Override
          public int size() {
            return 1;
          }
        };

    assertThatThrownBy(() -> read(new AtomicInteger(), body -> body.onNext(failing)))
        .isSameAs(full);
    assertThatThrownBy(() -> read(new AtomicInteger(), body -> body.onError(new IOException(full))))
        .isSameAs(full);
  }

  /** Reads from a stand-in for the client, which does one thing and then ends the body. */
  private void read(AtomicInteger asked, Consumer<Flow.Subscriber<? super List<ByteBuffer>>> step)
      throws Exception {
    Deadline deadline = Deadline.after(Duration.ofMinutes(1));
    Flow.Subscription counting =
        new Flow.Subscription() {
          @Override
          public void request(long count) {
            asked.addAndGet(Math.toIntExact(count));
          }

          @Override
          public void cancel() {}
        };
    BoundedBody.read(
        body -> {
          body.onSubscribe(counting);
          step.accept(body);
          body.onComplete();
        },
        new AnswerBuffer(new AnswerMemory(hog, deadline), -1, 0),
        deadline);
  }

  private FutureTask<ToolResult> startAndAwaitItsWaitForMemory() throws InterruptedException {
    FutureTask<ToolResult> call = new FutureTask<>(rig::call);
    Thread thread = new Thread(call);
    thread.start();
    while (thread.getState() != Thread.State.TIMED_WAITING
        || Stream.of(thread.getStackTrace())
            .noneMatch(at -> at.getMethodName().equals("reserve"))) {
      assertThat(call).as("a call that must wait").isNotDone();
      TimeUnit.MILLISECONDS.sleep(5);
    }
    return call;
  }

  private static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write(text.getBytes(UTF_8));
    }
    return compressed.toByteArray();
  }
}
