package dev.toolrack.http;

import static dev.toolrack.Verdict.DENIED;
import static dev.toolrack.Verdict.FAILED;
import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Execution;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import dev.toolrack.json.Json;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SecretTest {
  /** Both ends survive every encoding but Base64, so a search for them finds any spelling. */
  private static final String HEAD = "Zq7hunter";

  private static final String TAIL = "Xk9vault";
  private static final String SECRET = HEAD + " \"/+&<\\~*'%" + TAIL;
  private static final String BASIC =
      Base64.getEncoder().encodeToString(("ann:" + SECRET).getBytes(UTF_8));

  private final Logger root = Logger.getLogger("");
  private final Level rootLevel = root.getLevel();
  private final Capture log = new Capture();

  @AutoClose
  private final Rig rig = new Rig(Toolrack.builder().target(HttpTarget.create()).logPayloads(true));

  @BeforeEach
  void logEverything() {
    root.setLevel(Level.ALL);
    root.addHandler(log);
    rig.rack.secrets().put("k", SECRET);
  }

  @AfterEach
  void restoreLogging() {
    root.removeHandler(log);
    root.setLevel(rootLevel);
  }

  @Test
  void secretInAHeaderIsInNoLineOfAnyLogger() {
    rig.tool("{'url':'$url','headers':{'X-Key':'{{secret:k}}'}}");

    assertThat(rig.sent("{}").header("X-Key")).containsExactly(SECRET);
    // A newer JDK's client may log nothing, so this line shows that the most verbose level is seen.
    System.getLogger("dev.toolrack.http").log(System.Logger.Level.TRACE, "probe");
    assertThat(log.all).anyMatch(line -> line.contains("probe"));
    assertThat(log.all).noneMatch(line -> line.contains(HEAD));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "'url':'$url','headers':{'X-Key':'Bearer {{secret:k}}'}",
        "'url':'$url/{{secret:k}}'",
        "'url':'$url/?key={{secret:k}}'",
        "'url':'$url','basicAuth':{'username':'ann','password':'{{secret:k}}'}",
        "'url':'$url','body':{'key':'{{secret:k}}'}",
        "'url':'$url','body':'k={{secret:k}}','headers':{'Content-Type':'application/x-www-form-urlencoded'}",
        "'url':'$url','body':'<k>{{secret:k}}</k>','headers':{'Content-Type':'text/xml'}"
      })
  void echoOfTheRequestIsRedacted(String fields) {
    rig.tool("{'method':'POST'," + fields + "}");
    Function<Received, String> whole = r -> r.line() + r.headerLines() + r.body();

    for (int status : new int[] {200, 400}) {
      assertHidden(echo(status, "text/plain", whole));
      assertThat(whole.apply(rig.server.take().get(0))).containsAnyOf(HEAD, BASIC);
      assertHidden(echo(status, "text/plain", whole.andThen(t -> URLEncoder.encode(t, UTF_8))));
      assertHidden(echo(status, "application/json", whole.andThen(Json::write)));
      assertHidden(echo(status, "application/octet-stream", whole));
      rig.server.take();
    }
  }

  @Test
  void redactedJsonIsStillJson() {
    rig.tool("{'url':'$url','headers':{'X-Key':'{{secret:k}}'}}");
    String escaped = Json.write(SECRET).replace("/", "\\/").replace("<", "\\u003c");

    ToolResult result = echo(200, "application/json", r -> "{\"key\":" + escaped + ",\"n\":1}");

    assertHidden(result);
    assertThat(Json.parse(result.text()).get("n").intValue()).isEqualTo(1);
  }

  @Test
  void cutErrorBodyKeepsNoPartOfASecret() {
    rig.tool("{'url':'$url','headers':{'X-Key':'{{secret:k}}'}}");

    for (int offset : new int[] {0, 10, 20}) {
      assertHidden(echo(500, "text/plain", r -> ".".repeat(offset) + SECRET.repeat(2_000)));
    }
  }

  @Test
  void tokenInASecretUrlIsRedacted() {
    rig.rack.secrets().put("hook", rig.server.url() + "/services/" + HEAD + TAIL + "?v=2");
    rig.get("{{secret:hook}}");

    ToolResult result =
        echo(404, "text/plain", r -> "no services at " + r.target() + " for " + HEAD + TAIL);

    assertResult(result, UPSTREAM_ERROR, "no services at");
    assertHidden(result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "é", "\0"})
  void secretThatNoHeaderCanHoldFailsByNameAlone(String character) {
    rig.rack.secrets().put("bad", HEAD + character + TAIL);

    ToolResult result = rig.tool("{'url':'$url','headers':{'X-Key':'{{secret:bad}}'}}").call();

    rig.assertNothingSent(result, FAILED, "\"bad\"");
    assertHidden(result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "ftp://127.0.0.1/", "$url/a b/", "$url/#", "http://ann:pw@127.0.0.1/"})
  void secretThatIsNoUrlFailsByNameAlone(String start) {
    rig.rack.secrets().put("bad", start.replace("$url", rig.server.url()) + HEAD + TAIL);

    ToolResult result = rig.get("{{secret:bad}}").call();

    rig.assertNothingSent(result, FAILED, "\"bad\"");
    assertHidden(result);
  }

  @Test
  void brokenAnswerThatQuotesTheSecretIsNotQuoted() {
    rig.tool("{'url':'$url/?key={{secret:k}}'}");
    rig.server.replies(Reply.raw(SECRET + "\r\n\r\n"));

    ToolResult result = rig.call();

    assertResult(result, UPSTREAM_ERROR, "without a valid answer");
    assertHidden(result);
  }

  @Test
  void missingSecretFailsTheCall() {
    rig.assertNothingSent(rig.get("$url/?key={{secret:unset}}").call(), FAILED, "unset");
  }

  @Test
  void boundSecretGoesOnlyToItsHosts() {
    rig.rack.secrets().put("here", SECRET, AllowedHosts.of("127.0.0.1"));
    rig.rack.secrets().put("there", SECRET, AllowedHosts.of("shop.example"));
    rig.rack.secrets().put("base", rig.server.url() + "/v2", AllowedHosts.of("shop.example"));

    rig.assertNothingSent(rig.get("$url/{{secret:there}}").call(), DENIED, "there");
    rig.assertNothingSent(rig.get("{{secret:base}}").call(), DENIED, "base");
    assertResult(rig.get("$url/{{secret:here}}").call(), OK, "ok");
  }

  private ToolResult echo(int status, String type, Function<Received, String> body) {
    rig.server.replies(
        (request, socket) ->
            Reply.of(status, body.apply(request), "Content-Type: " + type).send(request, socket));
    ToolResult result = rig.call();
    // Bytes are withheld, since they cannot be redacted.
    Verdict success = type.equals("application/octet-stream") ? FAILED : OK;
    assertThat(result.verdict()).isEqualTo(status == 200 ? success : UPSTREAM_ERROR);
    return result;
  }

  private void assertHidden(ToolResult result) {
    Execution record = rig.rack.executions().limit(1).list().get(0);
    assertThat(record.id()).isEqualTo(result.executionId());
    String logged = record + record.arguments().orElseThrow() + record.result().orElseThrow();
    String content = new String(result.content().get(0).bytes(), UTF_8);
    assertThat(content + result + logged + log.own)
        .doesNotContain(HEAD, TAIL, BASIC.substring(0, 16));
  }

  /** Keeps each line with its exception. The JDK's own debug lines quote URLs. */
  private static final class Capture extends Handler {
    final Queue<String> all = new ConcurrentLinkedQueue<>();
    final Queue<String> own = new ConcurrentLinkedQueue<>();

    @Override
    public void publish(LogRecord record) {
      String line = new SimpleFormatter().format(record);
      all.add(line);
      if (!record.getLoggerName().startsWith("jdk.")) {
        own.add(line);
      }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
  }
}
