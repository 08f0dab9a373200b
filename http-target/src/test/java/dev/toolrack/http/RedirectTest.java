package dev.toolrack.http;

import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolResult;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void anotherServerGetsNoRequest() throws IOException {
    rig.rack.secrets().put("k", "top-secret-value");
    rig.tool("{'url':'$url','headers':{'X-Key':'{{secret:k}}'}}");
    try (WireServer other = new WireServer()) {
      rig.server.replies(Reply.redirect(302, other.url()));

      ToolResult result = rig.call();

      assertResult(result, UPSTREAM_ERROR, "302", "another origin");
      assertThat(result.text()).doesNotContain("127.0.0.1");
      assertThat(other.connections()).isZero();
    }
  }

  @ParameterizedTest
  @CsvSource({
    "https://127.0.0.1:PORT/, another origin",
    "//localhost:PORT/, another origin",
    "http://127.0.0.1:PORT@localhost:PORT/, another origin",
    "mailto:ann, another origin",
    "http://[/, invalid URL"
  })
  void locationOutsideTheOriginIsNotFollowed(String location, String reason) {
    String port = String.valueOf(rig.server.address().getPort());
    rig.server.replies(Reply.redirect(307, location.replace("PORT", port)));

    assertResult(rig.get("$url").call(), UPSTREAM_ERROR, "307", reason);
    assertThat(rig.server.take()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "POST, 301, GET", "POST, 302, GET", "POST, 303, GET", "POST, 307, POST", "POST, 308, POST",
    "PUT, 301, PUT", "PUT, 302, PUT", "PUT, 303, GET", "DELETE, 303, GET", "PATCH, 308, PATCH"
  })
  void methodAndBodyFollowTheStatus(String method, int status, String next) {
    rig.tool(
        "{'method':'"
            + method
            + "','url':'$url/a','headers':{'X-Key':'1','Content-Language':'nb'},'body':[1]}");
    rig.server.replies(Reply.redirect(status, "/b"), Reply.of(200, "moved"));

    assertResult(rig.call(), OK, "moved");

    Received second = rig.server.take().get(1);
    boolean kept = !next.equals("GET");
    assertThat(second.line()).isEqualTo(next + " /b HTTP/1.1");
    assertThat(second.header("X-Key")).containsExactly("1");
    assertThat(second.body()).isEqualTo(kept ? "[1]" : "");
    assertThat(second.header("Content-Type")).hasSize(kept ? 1 : 0);
    assertThat(second.header("Content-Language")).hasSize(kept ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource({
    "/v1/list?page=1, ?page=2, /v1/list?page=2",
    "/v1/list, next#top, /v1/next",
    "/v1/list, ../v2/list, /v2/list",
    "/v1/list?a=1, #top, /v1/list?a=1",
    "'', next, /next",
    "/v1, $url/a b|c?d[]=Ã©, /a%20b%7Cc?d%5B%5D=%C3%A9"
  })
  void locationIsResolvedAgainstTheRequest(String from, String location, String expected) {
    rig.server.replies(
        Reply.redirect(302, location.replace("$url", rig.server.url())), Reply.of(200, "moved"));

    assertResult(rig.get("$url" + from).call(), OK, "moved");
    assertThat(rig.server.take().get(1).target()).isEqualTo(expected);
  }

  @Test
  void loopEndsAfterFiveRedirects() {
    rig.server.replies(Reply.redirect(302, "/again"));

    assertResult(rig.get("$url").call(), UPSTREAM_ERROR, "after 5 others");
    assertThat(rig.server.take()).hasSize(6);
  }
}
