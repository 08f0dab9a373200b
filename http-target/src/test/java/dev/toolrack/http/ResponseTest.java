package dev.toolrack.http;

import static dev.toolrack.Verdict.LIMIT_EXCEEDED;
import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Content;
import dev.toolrack.Limits;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.WireServer.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseTest {
  private static final int CAP = 100_000;
  private static final String JSON = "Content-Type: application/json";
  private static final String GZIP = "Content-Encoding: gzip";

  @AutoClose
  private final Rig rig =
      new Rig(
              Toolrack.builder()
                  .target(HttpTarget.create())
                  .limits(Limits.defaults().withMaxResultBytes(CAP)))
          .get("$url");

  @Test
  void jsonKeepsEveryDigit() {
    String body = "{\"id\":12345678901234567890123,\"price\":1.10,\"name\":\"é\"}";

    ToolResult result = answer(Reply.of(200, body, "Content-Type: Application/Vnd.Shop+JSON"));

    assertContent(result, Content.json(body));
  }

  @ParameterizedTest
  @ValueSource(strings = {"[", "[1,2", "[1,", "[{\"a\":1}", "{\"a\":\"b", "{\"a\":tr", "{\"a\""})
  void jsonThatIsCutShortIsAnError(String body) {
    assertThat(answer(Reply.of(200, body, JSON)).toString())
        .startsWith("UPSTREAM_ERROR")
        .contains("cut short");
  }

  @Test
  void mislabelledJsonIsText() {
    assertContent(answer(Reply.of(200, "{}\n{}", JSON)), Content.text("{}\n{}"));
    assertContent(answer(Reply.of(200, "[done]", JSON)), Content.text("[done]"));
    assertContent(answer(Reply.of(200, "done", JSON)), Content.text("done"));
  }

  @Test
  void textIsReadInItsDeclaredCharsetOrElseUtf8() {
    byte[] latin = "café".getBytes(ISO_8859_1);

    assertContent(
        answer(Reply.of(200, latin, "Content-Type: text/csv; Charset=\"iso-8859-1\"")),
        Content.text("café", "text/csv"));
    assertThat(answer(Reply.of(200, "café", "Content-Type: text/html")).text()).isEqualTo("café");
    assertThat(answer(Reply.of(200, "café")).text()).isEqualTo("café");
    assertResult(
        answer(Reply.of(200, latin, "Content-Type: text/plain; charset=runes")),
        UPSTREAM_ERROR,
        "unknown charset");
  }

  @Test
  void binaryKeepsItsBytesAndType() {
    byte[] png = HexFormat.of().parseHex("89504E4700FF");

    assertContent(
        answer(Reply.of(200, png, "Content-Type: image/png;charset=UTF-8")),
        Content.bytes(png, "image/png"));
  }

  @Test
  void emptyAnswerIsAShortText() {
    assertResult(answer(Reply.raw("HTTP/1.1 204 No Content\r\n" + JSON + "\r\n\r\n")), OK, "204");
  }

  @Test
  void headIsNotHeldToTheLengthOrCodingThatItDescribes() {
    rig.tool("{'method':'HEAD','url':'$url'}");

    assertResult(
        answer(Reply.raw("HTTP/1.1 200 OK\r\n" + GZIP + "\r\nContent-Length: 9999999\r\n\r\n")),
        OK,
        "200");
  }

  @ParameterizedTest
  @ValueSource(ints = {300, 302, 401, 407, 422, 500})
  void errorHasItsStatusAndBody(int status) {
    String body = "{\"problems\":[\"zip too short\"]}";

    assertResult(answer(Reply.of(status, body, JSON)), UPSTREAM_ERROR, "HTTP " + status, body);
  }

  @Test
  void errorKeepsItsStatusWhateverItsBody() {
    assertResult(
        answer(Reply.of(500, new byte[3], "Content-Type: image/gif")),
        UPSTREAM_ERROR,
        "500",
        "3 bytes of image/gif");
    assertResult(answer(Reply.of(502, "x".repeat(CAP + 1))), UPSTREAM_ERROR, "502", "limit");
    assertThat(answer(Reply.of(500, "x".repeat(CAP))).text())
        .contains("500", "xxx")
        .hasSizeLessThan(CAP / 4);
  }

  @Test
  void gzipIsDecoded() throws IOException {
    assertThat(answer(Reply.of(200, gzip("[1]".getBytes(UTF_8)), JSON, GZIP)).text())
        .isEqualTo("[1]");
    assertResult(answer(Reply.of(404, gzip("gone".getBytes(UTF_8)), GZIP)), UPSTREAM_ERROR, "gone");
  }

  @Test
  void undecodableBodyIsAnError() {
    assertResult(answer(Reply.of(200, "plain", GZIP)), UPSTREAM_ERROR, "200", "gzip");
    assertResult(answer(Reply.of(200, "x", "Content-Encoding: br")), UPSTREAM_ERROR, "Encoding");
  }

  @Test
  void capIsExactAndCountsDecodedBytes() throws IOException {
    String full = "x".repeat(CAP);

    assertThat(answer(Reply.of(200, full)).text()).isEqualTo(full);
    assertThat(answer(Reply.of(200, gzip(full.getBytes(UTF_8)), GZIP)).text()).isEqualTo(full);
    assertResult(answer(Reply.of(200, full + "x")), LIMIT_EXCEEDED, CAP + " bytes");
    assertResult(answer(Reply.of(200, gzip(new byte[CAP + 1]), GZIP)), LIMIT_EXCEEDED, "200");
  }

  @Test
  void gzipBombIsNotInflatedToItsEnd() throws IOException {
    byte[] bomb = gzip(new byte[32 << 20]);
    bomb[bomb.length - 8] ^= 1; // Reaching this checksum would give another verdict.

    assertThat(bomb.length).isLessThan(CAP);
    assertResult(answer(Reply.of(200, bomb, GZIP)), LIMIT_EXCEEDED, CAP + " bytes");
  }

  @Test
  void oversizedStreamIsCutOffAndItsSocketClosed() throws InterruptedException {
    String chunk = "1000\r\n" + "x".repeat(0x1000) + "\r\n";

    ToolResult result =
        answer(
            Reply.raw("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n" + chunk.repeat(50)));

    assertResult(result, LIMIT_EXCEEDED, CAP + " bytes");
    assertThat(rig.server.awaitDisconnect()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\nhalf",
        "HTTP/1.1 200 OK\r\nContent-Length: many\r\n\r\n",
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n",
        "220 mail ready\r\n\r\n"
      })
  void brokenAnswerIsAnUpstreamError(String answer) {
    assertThat(answer(Reply.raw(answer).then(Reply.DROP)).verdict()).isEqualTo(UPSTREAM_ERROR);
  }

  private ToolResult answer(Reply reply) {
    rig.server.replies(reply);
    return rig.call();
  }

  private static void assertContent(ToolResult result, Content expected) {
    assertThat(result.content()).usingRecursiveComparison().isEqualTo(List.of(expected));
  }

  private static byte[] gzip(byte[] bytes) throws IOException {
    ByteArrayOutputStream compressed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(compressed)) {
      out.write(bytes);
    }
    return compressed.toByteArray();
  }
}
