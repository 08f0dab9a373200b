package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DecodingTest {
  private static final String JSON = "Content-Type: application/json";

  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-8", "windows-1252"})
  void xmlIsReadInTheEncodingOfItsProlog(String charset) {
    String xml =
        "<?xml version='1.0' encoding='"
            + charset
            + "'?><!DOCTYPE a SYSTEM 'absent.dtd'><a>Müller</a>";

    assertThat(
            answer(
                    Reply.of(
                        200,
                        xml.getBytes(Charset.forName(charset)),
                        "Content-Type: application/xml"))
                .text())
        .isEqualTo(xml);
  }

  @ParameterizedTest
  @CsvSource({
    "text/csv, ISO-8859-1",
    "application/json, ISO-8859-1",
    "text/xml, ISO-8859-1",
    "text/plain, UTF-16LE",
    "text/plain; charset=us-ascii, UTF-8"
  })
  void textThatDoesNotDecodeIsNeverOk(String type, String charset) {
    byte[] bytes = "\"Müller\"".getBytes(Charset.forName(charset));

    Rig.assertResult(
        answer(Reply.of(200, bytes, "Content-Type: " + type)),
        Verdict.UPSTREAM_ERROR,
        "its body is");
  }

  @Test
  void aReplacementCharacterThatWasSentIsText() {
    assertThat(answer(Reply.of(200, "a\uFFFD", "Content-Type: text/plain")))
        .hasToString("OK: a\uFFFD");
  }

  @ParameterizedTest
  @CsvSource({
    "application/x-amz-json-1.1, JSON",
    "application/x-json, JSON",
    "application/vnd.github.v3.diff, TEXT",
    "application/csv, TEXT",
    "application/x-javascript, TEXT",
    "application/x-jsonlines, TEXT",
    "application/pdf; charset=utf-8, BYTES"
  })
  void theMediaTypeDecidesTheKind(String type, Content.Kind kind) {
    assertThat(answer(Reply.of(200, "{\"a\":1}", "Content-Type: " + type)).content().get(0).kind())
        .isEqualTo(kind);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void deflateIsReadWithOrWithoutItsWrapper(boolean bare) throws IOException {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out =
        new java.util.zip.DeflaterOutputStream(packed, new java.util.zip.Deflater(6, bare))) {
      out.write("[1,2]".getBytes(UTF_8));
    }

    assertThat(answer(Reply.of(200, packed.toByteArray(), JSON, "Content-Encoding: deflate")))
        .hasToString("OK: [1,2]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      /api     | {viewer} | {'errors':[{'message':'no'}]}                | UPSTREAM_ERROR
      /graphql | words    | {'data':null,'errors':[{'message':'no'}]}    | UPSTREAM_ERROR
      /graphql | {viewer} | {'errors':[{'message':'no'}],'data':{'a':1}} | OK
      /graphql | {viewer} | {'errors':[]}                                | OK
      /logs    | words    | {'errors':[{'message':'no'}]}                | OK
      """)
  void aGraphQlAnswerWithOnlyErrorsIsAnError(
      String path, String query, String body, Verdict verdict) {
    rig.tool("{'method':'POST','url':'$url" + path + "','body':{'query':'{{q}}'}}", "q");
    rig.server.replies(Reply.of(200, Rig.json(body), JSON));

    Rig.assertResult(rig.callWith("q", query), verdict, Rig.json(body));
  }

  @Test
  void aStreamThatStaysOpenGivesItsWholeRows() {
    rig.server.replies(
        Reply.raw(
            "HTTP/1.1 200 OK\r\n"
                + "Content-Type: application/x-ndjson\r\n\r\n"
                + "{\"n\":1}\n"
                + "{\"n\":2}\n"
                + "{\"n\""));

    ToolResult result = rig.tool("{'url':'$url','timeoutMs':1500}").call();

    assertThat(result.verdict()).isEqualTo(Verdict.TIMEOUT);
    assertThat(result.text()).endsWith("had arrived:\n{\"n\":1}\n{\"n\":2}");
  }

  private ToolResult answer(Reply reply) {
    rig.server.replies(reply);
    return rig.get("$url").call();
  }
}
