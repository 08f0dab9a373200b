package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolException;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mcp.wire.Product;
import dev.toolrack.mcp.wire.Revision;
import dev.toolrack.mcptarget.UpstreamFailure.Kind;
import java.io.IOException;
import java.net.ConnectException;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.Executor;
import java.util.regex.Pattern;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/** Streamable HTTP: each message is a POST, whose answer is JSON or a stream of events. */
final class HttpWire implements Wire {
  private static final String SESSION = "Mcp-Session-Id";
  private static final Pattern SESSION_ID = Pattern.compile("[\\x21-\\x7e]{1,4096}");
  private static final Pattern SECONDS = Pattern.compile("[0-9]{1,6}");
  private static final Duration FAREWELL = Duration.ofSeconds(2);

  /** How many requests of the server's own one call answers. */
  private static final int MAX_REPLIES = 100;

  private final HttpTarget http;
  private final ServerAddress.Filled address;
  private final Executor chores;
  private volatile @Nullable TenantLimits limits;
  private volatile @Nullable String session;
  private volatile @Nullable Revision agreed;

  private record Answer(int status, HttpHeaders headers, ResponseChunks body)
      implements AutoCloseable {
    boolean isStream() {
      return headers
          .firstValue("Content-Type")
          .orElse("")
          .toLowerCase(Locale.ROOT)
          .startsWith("text/event-stream");
    }

    @Override
    public void close() {
      body.close();
    }
  }

  /** Requests that no call waits for are sent by {@code chores}. */
  HttpWire(HttpTarget http, ServerAddress.Filled address, Executor chores) {
    this.http = http;
    this.address = address;
    this.chores = chores;
  }

  @Override
  public JsonNode ask(Outgoing request, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    JsonNode response;
    try {
      response = exchange(request, call);
    } catch (UpstreamFailure | InterruptedException | RuntimeException e) {
      // In the stateless revision, closing the response has cancelled the request.
      if (call.mayHaveRun() && !request.isStateless()) {
        sendLater(post(request.cancellation()));
      }
      throw e;
    }
    return Outgoing.resultOf(response);
  }

  private JsonNode exchange(Outgoing request, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    EventStream events = new EventStream();
    JsonNode response;
    try (Answer answer = accepted(request, call)) {
      if (request.revision() == null) {
        session =
            answer.headers().firstValue(SESSION).filter(SESSION_ID.asMatchPredicate()).orElse(null);
      }
      if (!answer.isStream()) {
        response = parse(new String(answer.body().readAll(), UTF_8));
        if (!answers(response, request)) {
          throw UpstreamFailure.invalid();
        }
        return response;
      }
      response = listen(answer, events, request, call);
    }
    while (response == null) {
      response = resume(events, request, call);
    }
    return response;
  }

  /** Posts a message, and returns an answer whose status is one of success. */
  private Answer accepted(Outgoing message, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    boolean ranBefore = call.mayHaveRun();
    Answer answer;
    try {
      answer = send(post(message), message.runsTool(), call);
    } catch (UpstreamFailure e) {
      // A server may close an idle connection just as it is used again.
      if (e.kind() != Kind.BROKEN || !call.mayRepeat(message)) {
        throw e;
      }
      answer = send(post(message), message.runsTool(), call);
    }
    if (answer.status() / 100 == 2) {
      return answer;
    }
    if (answer.status() / 100 == 4) {
      call.mayHaveRun(ranBefore);
    }
    throw refusal(answer);
  }

  private static UpstreamFailure refusal(Answer answer) throws InterruptedException {
    JsonNode error;
    try (answer) {
      // The JDK gives no body for a proxy's refusal of a tunnel.
      error =
          answer.status() == 407
              ? MissingNode.getInstance()
              : parse(new String(answer.body().readAll(), UTF_8)).path("error");
    } catch (UpstreamFailure e) {
      error = MissingNode.getInstance(); // The status is the news.
    }
    String advice =
        answer.status() / 100 == 3
            ? " A redirect is not followed, so the host must give the final URL."
            : answer
                .headers()
                .firstValue("Retry-After")
                .filter(SECONDS.asMatchPredicate())
                .map(seconds -> " Retry after " + seconds + " s.")
                .orElse("");
    return UpstreamFailure.http(answer.status(), error, advice);
  }

  /** Returns the response, or null if the stream ends first. */
  private @Nullable JsonNode listen(
      Answer answer, EventStream events, Outgoing request, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    ByteLines lines = new ByteLines(answer.body(), call.maxBytes(), true);
    int replies = 0;
    for (String data = events.next(lines); data != null; data = events.next(lines)) {
      JsonNode message = parse(data);
      if (answers(message, request)) {
        answer.body().release();
        return message;
      }
      if (message.path("method").asText().equals("notifications/progress")) {
        if (message.at("/params/progressToken").asLong(-1) == request.id()) {
          call.progress(message.path("params"));
        }
      } else if (message.has("method")
          && message.has("id")
          && !request.isStateless()
          && replies++ < MAX_REPLIES) {
        try (Answer receipt =
            send(post(Outgoing.replyTo(message, request.revision())), false, call)) {
          receipt.body().release();
        }
      }
    }
    return null;
  }

  /** Asks for the rest of a stream, which does not send the request again. */
  private @Nullable JsonNode resume(EventStream events, Outgoing request, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    String lastId = events.lastId();
    if (lastId == null || request.isStateless()) {
      throw UpstreamFailure.connectionEnded();
    }
    call.pause(events.retry());
    HttpRequest.Builder get =
        base(request.revision())
            .header("Accept", "text/event-stream")
            .header("Last-Event-ID", lastId);
    try (Answer answer = send(get, false, call)) {
      if (answer.status() != 200 || !answer.isStream()) {
        throw UpstreamFailure.connectionEnded();
      }
      return listen(answer, events, request, call);
    } catch (UpstreamFailure e) {
      throw e.kind() == Kind.UNREACHABLE ? UpstreamFailure.connectionEnded() : e;
    }
  }

  /** An error has no id if the server could not read the request. */
  private static boolean answers(JsonNode message, Outgoing request) {
    return !message.has("method")
        && (message.hasNonNull("id")
            ? message.path("id").asLong(-1) == request.id()
            : message.has("error"));
  }

  private static JsonNode parse(String text) throws UpstreamFailure {
    try {
      return Json.parse(text);
    } catch (JsonException e) {
      throw UpstreamFailure.invalid();
    }
  }

  @Override
  public void tell(Outgoing message, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    agreed = message.revision();
    try (Answer answer = accepted(message, call)) {
      answer.body().release();
    }
  }

  private Answer send(HttpRequest.Builder request, boolean runsTool, UpstreamCall call)
      throws UpstreamFailure, InterruptedException {
    request.timeout(Duration.ofNanos(call.nanosLeft()));
    TenantLimits within = call.call().tenantLimits().orElse(null);
    limits = within;
    boolean ranBefore = call.mayHaveRun();
    call.mayHaveRun(ranBefore || runsTool);
    ResponseChunks body = new ResponseChunks(call);
    try {
      HttpResponse<Boolean> response = http.open(request, info -> body, within);
      return new Answer(response.statusCode(), response.headers(), body);
    } catch (ToolException refused) {
      call.mayHaveRun(ranBefore);
      throw ranBefore
          ? UpstreamFailure.connectionEnded()
          : UpstreamFailure.limit(
              refused.verdict(),
              String.valueOf(refused.getMessage()).replace(" Nothing was sent.", ""));
    } catch (HttpTimeoutException e) {
      body.close();
      throw call.timeout();
    } catch (ConnectException | SSLHandshakeException e) {
      call.mayHaveRun(ranBefore);
      throw UpstreamFailure.of(
          Kind.UNREACHABLE,
          e instanceof ConnectException
              ? "Could not connect to the MCP server."
              : "The TLS handshake with the MCP server failed.");
    } catch (IOException | IllegalArgumentException e) {
      // The unchecked one is how the JDK reports a malformed Content-Length.
      body.close();
      throw UpstreamFailure.connectionEnded();
    } catch (InterruptedException e) {
      body.close();
      throw e;
    }
  }

  private HttpRequest.Builder post(Outgoing message) {
    HttpRequest.Builder request =
        base(message.revision())
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream")
            .POST(BodyPublishers.ofByteArray(message.bytes()));
    if (message.isStateless()) {
      request.header("Mcp-Method", message.method());
    }
    message
        .headers()
        .forEach(
            (name, value) -> {
              if (!address.headers().containsKey(name)) {
                request.header(name, value);
              }
            });
    return request;
  }

  private HttpRequest.Builder base(@Nullable Revision revision) {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(address.url())
            .header("User-Agent", Product.NAME + "/" + Product.VERSION);
    address.headers().forEach(request::setHeader);
    if (revision != null) {
      request.header("MCP-Protocol-Version", revision.date());
    }
    String id = session;
    return id == null ? request : request.header(SESSION, id);
  }

  private void sendLater(HttpRequest.Builder request) {
    chores.execute(
        () -> {
          try {
            http.send(request.timeout(FAREWELL).build(), limits);
          } catch (IOException | ToolException e) {
            // The server ends by itself what it is not told to.
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        });
  }

  @Override
  public boolean isAlive() {
    return true;
  }

  @Override
  public void close() {
    if (session != null) {
      sendLater(base(agreed).DELETE());
    }
  }
}
