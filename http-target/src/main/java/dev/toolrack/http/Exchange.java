package dev.toolrack.http;

import dev.toolrack.SideEffect;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.http.AnswerBuffer.TooLargeException;
import dev.toolrack.http.AnswerMemory.NoRoomException;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.net.http.HttpTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Flow.Publisher;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** The network side of one call: its attempts, their redirects, and the result they come to. */
final class Exchange {

  /** How far a write may have got, from least to most. */
  private enum Reach {
    NOT_SENT(" Nothing was sent."),
    REFUSED(""),
    UNKNOWN(" The write may have happened; check before calling again."),
    DONE(" The write has happened; do not repeat it.");

    private final String note;

    Reach(String note) {
      this.note = note;
    }
  }

  private final Network network;
  private final Deadline deadline;
  private final ToolCall call;
  private final Answers answers;
  private final AnswerMemory memory;
  private final boolean followRedirects;
  private Reach reach = Reach.NOT_SENT;

  /** The answer to the last request, if it had one. */
  private @Nullable HttpResponse<?> last;

  /** Whether a request may still be sent once more if its connection ends without an answer. */
  private boolean mayResend;

  Exchange(Network network, Deadline deadline, Answers answers, boolean followRedirects) {
    this.followRedirects = followRedirects;
    this.network = network;
    this.deadline = deadline;
    this.call = answers.call();
    this.answers = answers;
    this.memory = new AnswerMemory(call, deadline);
  }

  ToolResult run(RenderedRequest request, int retries) {
    SideEffect effect = call.tool().sideEffect();
    boolean repeatable =
        request.method().isIdempotent()
            ? effect != SideEffect.NON_IDEMPOTENT_WRITE
            : !effect.writes() || effect == SideEffect.IDEMPOTENT_WRITE;
    mayResend = repeatable && !request.method().isResentByClient();
    ToolResult result = attempts(request, retries, effect.writes());
    return last == null ? result : Answers.withMetadata(result, last);
  }

  /**
   * Returns whether the request's own server refused its credentials, and no write can have
   * happened before that.
   */
  boolean wasUnauthorized(RenderedRequest request) {
    return last != null
        && last.statusCode() == 401
        && last.uri().getAuthority().equals(request.uri().getAuthority())
        && (reach == Reach.REFUSED || !call.tool().sideEffect().writes());
  }

  private ToolResult attempts(RenderedRequest request, int retries, boolean writes) {
    try {
      for (int attempt = 0; ; attempt++) {
        try {
          return attempt(request);
        } catch (AttemptFailure failure) {
          if (attempt == retries || !pause(failure, attempt)) {
            return failure.toResult(writes ? reach.note : "");
          }
        }
      }
    } catch (OutOfMemoryError e) {
      return ToolResult.error(
          Verdict.LIMIT_EXCEEDED, "The host ran out of memory." + (writes ? reach.note : ""));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return ToolResult.error(
          Verdict.CANCELLED, "The call was cancelled." + (writes ? reach.note : ""));
    }
  }

  /** Waits until the next attempt, or returns false at once if it is futile or would be late. */
  private boolean pause(AttemptFailure failure, int attempt) throws InterruptedException {
    Duration least = failure.leastPause();
    if (least == null) {
      return false;
    }
    Duration backoff = Backoff.after(attempt);
    Duration pause = least.compareTo(backoff) > 0 ? least : backoff;
    if (pause.compareTo(Duration.ofNanos(deadline.nanosLeft())) >= 0) {
      return false;
    }
    TimeUnit.NANOSECONDS.sleep(pause.toNanos());
    return true;
  }

  private ToolResult attempt(RenderedRequest first) throws AttemptFailure, InterruptedException {
    Redirects redirects = new Redirects(first, network.rules().of(call), call);
    while (true) {
      HttpResponse<Publisher<List<ByteBuffer>>> response = send(redirects.current());
      int status = response.statusCode();
      if (status / 100 == 2) {
        return answers.success(response, successBody(response), redirects.hasLeftOrigin());
      }
      String body = errorText(response);
      String location = response.headers().firstValue("Location").orElse(null);
      if (location == null || !followRedirects || !Redirects.isRedirect(status)) {
        throw answers.failure(response, body, redirects.hasLeftOrigin());
      }
      redirects.follow(status, location);
    }
  }

  /** Returns once the headers are in. {@code sendAsync} would cost a thread on a small machine. */
  private HttpResponse<Publisher<List<ByteBuffer>>> send(RenderedRequest request)
      throws AttemptFailure, InterruptedException {
    long nanosLeft = deadline.nanosLeft();
    if (nanosLeft <= 0) {
      throw AttemptFailure.timeout(deadline);
    }
    HttpRequest httpRequest =
        request.toHttpRequest(
            Duration.ofNanos(nanosLeft), network.proxyAuthorization(request.uri(), call::conceal));
    HttpClient client = network.client().get();
    last = null;
    Reach before = reach;
    reach = Reach.UNKNOWN;
    CompletableFuture<BodySubscriber<Publisher<List<ByteBuffer>>>> begun =
        new CompletableFuture<>();
    Alarm alarm = new Alarm();
    try {
      if (request.method().isResentByClient()) {
        alarm.set(network.client(), nanosLeft);
      }
      HttpResponse<Publisher<List<ByteBuffer>>> response =
          client.send(
              httpRequest,
              info -> {
                begun.complete(BodySubscribers.ofPublisher());
                return begun.join();
              });
      int status = response.statusCode();
      last = response;
      if (before != Reach.UNKNOWN && (status / 100 == 4 || status == 307 || status == 308)) {
        reach = Reach.REFUSED;
      }
      return response;
    } catch (InterruptedException e) {
      BoundedBody.discard(begun.thenCompose(BodySubscriber::getBody), memory);
      if (alarm.stop()) {
        throw AttemptFailure.timeout(deadline);
      }
      throw e;
    } catch (HttpTimeoutException e) {
      throw AttemptFailure.timeout(deadline);
    } catch (ConnectException | SSLHandshakeException e) {
      if (!request.method().isResentByClient()) {
        reach = before;
      }
      throw e instanceof ConnectException
          ? AttemptFailure.passing("Could not connect to the server.")
          : AttemptFailure.lasting(
              Verdict.UPSTREAM_ERROR, "The TLS handshake with the server failed.");
    } catch (IOException | IllegalArgumentException e) {
      AttemptFailure.rethrowAnyError(e);
      // A server may close an idle connection just as it is used again.
      if (mayResend && e instanceof IOException && !begun.isDone()) {
        mayResend = false;
        return send(request);
      }
      // The unchecked one is how the JDK reports a malformed Content-Length.
      throw AttemptFailure.passing("The connection ended without a valid answer.");
    } finally {
      alarm.stop();
    }
  }

  private ToolResult successBody(HttpResponse<Publisher<List<ByteBuffer>>> response)
      throws AttemptFailure, InterruptedException {
    try {
      return read(response).toResult(response.statusCode());
    } catch (NoRoomException | OutOfMemoryError e) {
      reach = Reach.DONE;
      throw AttemptFailure.noMemory(response.statusCode());
    } catch (UnfinishedException e) {
      throw AttemptFailure.timeout(deadline)
          .with(
              e.rows.isEmpty()
                  ? ""
                  : "The answer had not ended. These rows had arrived:\n" + e.rows);
    } catch (IOException e) {
      String problem =
          "The server answered HTTP " + response.statusCode() + ", but its body " + fault(e) + ".";
      if (e instanceof TooLargeException) {
        throw AttemptFailure.lasting(Verdict.LIMIT_EXCEEDED, problem);
      }
      throw e instanceof ResponseBody.UnreadableException
          ? AttemptFailure.lasting(Verdict.UPSTREAM_ERROR, problem)
          : AttemptFailure.passing(problem);
    }
  }

  /** The status is the news, so a body that is faulty does not change the verdict. */
  private String errorText(HttpResponse<Publisher<List<ByteBuffer>>> response)
      throws AttemptFailure, InterruptedException {
    // The JDK gives no body for a proxy's refusal of a tunnel.
    if (response.body() == null) {
      return "";
    }
    try {
      return read(response).toErrorText();
    } catch (NoRoomException | OutOfMemoryError e) {
      throw AttemptFailure.noMemory(response.statusCode());
    } catch (IOException e) {
      return "(The body " + fault(e) + ".)";
    }
  }

  private ResponseBody read(HttpResponse<Publisher<List<ByteBuffer>>> response)
      throws IOException, NoRoomException, InterruptedException {
    AnswerBuffer buffer = new AnswerBuffer(memory, declaredLength(response), 0);
    byte[] sent;
    try {
      sent = BoundedBody.read(response.body(), buffer, deadline);
    } catch (IOException e) {
      // The wait used up the call's time, or the server gave up on a socket that nobody read.
      if (memory.hasWaited() && !(e instanceof TooLargeException)) {
        throw new NoRoomException();
      }
      throw e instanceof HttpTimeoutException
          ? new UnfinishedException(decode(response, buffer.toArray(), false).rowsSoFar())
          : e;
    }
    return decode(response, sent, true);
  }

  private ResponseBody decode(HttpResponse<?> response, byte[] sent, boolean whole)
      throws IOException, NoRoomException, InterruptedException {
    return new ResponseBody(
        response.headers(), ContentCoding.decode(response.headers(), sent, whole, memory));
  }

  /** The client has refused a malformed length, unless the status rules out a body. */
  private static long declaredLength(HttpResponse<?> response) {
    try {
      return response.headers().firstValueAsLong("Content-Length").orElse(-1);
    } catch (NumberFormatException e) {
      return -1;
    }
  }

  private String fault(IOException e) {
    if (e instanceof TooLargeException) {
      return "is over the limit of " + memory.maxBytes() + " bytes";
    }
    return e instanceof ResponseBody.UnreadableException unreadable
        ? unreadable.problem
        : "did not arrive whole";
  }

  /** The deadline passed while the body was arriving. */
  private static final class UnfinishedException extends IOException {
    private final String rows;

    UnfinishedException(String rows) {
      this.rows = rows;
    }
  }
}
