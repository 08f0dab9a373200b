package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Reply;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeaderNotesTest {
  @AutoClose private final Rig rig = new Rig();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      POST    | 201 | Location: /orders/42                                      | Created: /orders/42
      POST    | 201 | Location: https://ann:pw@shop.example/o?id=42&sig=abc#top | Created: /o?id=42
      POST    | 201 | Location: //shop.example/o/42;jsessionid=ABC              | Created: /o/42
      POST    | 204 | Location: /orders/42                                      | Location: /orders/42
      POST    | 201 | X-RestLi-Id: urn:li:share:7                               | X-RestLi-Id: urn:li:share:7
      POST    | 202 | Operation-Location: https://shop.example/jobs/7           | Accepted, but not finished yet. Its status is at /jobs/7
      GET     | 206 | Content-Range: bytes 0-0/9                                | Content-Range: bytes 0-0/9
      HEAD    | 200 | ETag: "v7"                                                | ETag: "v7"
      HEAD    | 200 | Content-Type: image/png                                   | Content-Length: 0
      OPTIONS | 204 | Allow: GET, PUT                                           | Allow: GET, PUT
      GET     | 405 | Allow: PUT                                                | Allow: PUT
      GET     | 429 | Retry-After: 30                                           | a wait of 30 s
      GET     | 403 | Retry-After: 60                                           | a wait of 60 s
      GET     | 429 | retry-after-ms: 1500                                      | a wait of 2 s
      GET     | 429 | X-RateLimit-Reset: 12                                     | a wait of 12 s
      GET     | 429 | RateLimit: "day";r=0;t=50                                 | a wait of 50 s
      GET     | 401 | WWW-Authenticate: Bearer realm="https://shop.example", error="invalid_token", error_description="Expired, see https://shop.example/help" | error="invalid_token", error_description="Expired, see /help"
      """)
  void theModelReadsWhatTheHeadersSay(String method, int status, String header, String note) {
    rig.server.replies(Reply.of(status, "", header));

    ToolResult result = rig.tool("{'method':'" + method + "','url':'$url'}").call();

    assertThat(result.text()).contains(note).doesNotContain("shop.example", "sig=", "ABC", "pw@");
    assertThat(result.isError()).isEqualTo(status >= 400);
  }

  @Test
  void aSpentRateLimitEndsAtAUnixTime() {
    String reset = "X-RateLimit-Reset: " + Instant.now().plusSeconds(3650).getEpochSecond();
    rig.server.replies(
        Reply.of(403, "", reset, "X-RateLimit-Remaining: 0"),
        Reply.of(403, "", reset, "X-RateLimit-Remaining: 9"));

    assertThat(rig.get("$url").call().text()).containsPattern("a wait of 3\\d{3} s");
    assertThat(rig.call().text()).isEqualTo("The server answered HTTP 403.");
  }

  @Test
  void otherHeadersReachTheModelOnlyIfTheToolNamesThem() {
    rig.rack.secrets().put("k", "sk-4f9c2b7e81d6");
    rig.server.replies(
        Reply.of(
            200,
            "ok",
            "X-Cost: 3",
            "X-Echo: sk-4f9c2b7e81d6",
            "X-Doc: https://shop.example/d?sig=1",
            "Set-Cookie: s=1"));

    assertThat(rig.get("$url").call().content()).hasSize(1);
    ToolResult result =
        rig.tool("{'url':'$url','responseHeaders':['x-cost','X-Echo','X-Doc','X-Absent']}").call();

    assertThat(result.note()).hasValue("x-cost: 3\nX-Echo: [REDACTED]\nX-Doc: /d");
    assertThat(result.metadata().path("headers").toString())
        .contains("\"x-cost\":\"3\"")
        .doesNotContain("sk-4f", "cookie");
    assertThatThrownBy(() -> rig.tool("{'url':'$url','responseHeaders':['Set-Cookie']}"))
        .hasMessageContaining("responseHeaders");
  }
}
