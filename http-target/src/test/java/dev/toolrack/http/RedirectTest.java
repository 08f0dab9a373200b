package dev.toolrack.http;

import static dev.toolrack.Verdict.OK;
import static dev.toolrack.Verdict.UPSTREAM_ERROR;
import static dev.toolrack.http.Rig.assertResult;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.http.WireServer.Reply;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RedirectTest {
  @AutoClose private final Rig rig = new Rig();

  @Test
  void aReadIsFollowedToAnotherOriginWithNothingOfTheTools() throws IOException {
    rig.rack.secrets().put("k", "top-secret-value");
    rig.tool(
        "{'url':'$url','headers':{'X-Key':'{{secret:k}}','Accept':'a/b'},'cookies':{'s':'1'}}");
    try (WireServer other = new WireServer()) {
      rig.server.replies(Reply.redirect(302, other.url() + "/file?sig=1"));

      assertThat(rig.call()).hasToString("OK: ok");

      Received sent = other.take().get(0);
      assertThat(sent.target()).isEqualTo("/file?sig=1");
      assertThat(sent.headerNames())
          .isSubsetOf("Host", "Accept", "Accept-Encoding", "User-Agent", "Content-Length");
      assertThat(sent.header("Accept")).doesNotContain("a/b");
    }
  }

  @Test
  void aToolMayFollowNoRedirect() {
    rig.tool("{'url':'$url','followRedirects':false}");
    rig.server.replies(Reply.redirect(302, "/elsewhere"));

    ToolResult result = rig.call();

    assertThat(result.verdict()).isEqualTo(Verdict.UPSTREAM_ERROR);
    assertThat(result.metadata().at("/headers/location").asText()).isEqualTo("/elsewhere");
    assertThat(rig.server.take()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "POST, 307, OTHER, of a POST to another origin",
    "POST, 303, OTHER, of a POST to another origin",
    "GET, 302, OTHER/?k=top%2Dsecret%2Dvalue, pass on a credential",
    "GET, 302, OTHER/?k=literal-key, pass on a credential",
    "GET, 302, http://ann@AUTHORITY/, invalid URL",
    "GET, 302, mailto:ann, invalid URL",
    "GET, 302, http://[/, invalid URL"
  })
  void someRedirectsAreNotFollowed(String method, int status, String location, String reason)
      throws IOException {
    rig.rack.secrets().put("k", "top-secret-value");
    rig.tool(
        "{'method':'"
            + method
            + "','url':'$url?k={{secret:k}}','headers':{'X-Key':'literal-key'}}");
    try (WireServer other = new WireServer()) {
      rig.server.replies(
          Reply.redirect(
              status,
              location
                  .replace("OTHER", other.url())
                  .replace("AUTHORITY", other.url().substring(7))));

      ToolResult result = rig.call();

      assertResult(result, UPSTREAM_ERROR, reason, "not followed");
      assertThat(result.text()).doesNotContain("127.0.0.1");
      assertThat(other.connections()).isZero();
    }
  }

  /** Each chain wanders among three origins, and may copy what it was sent into its Location. */
  @Test
  void noChainOfRedirectsTakesAnythingOfTheToolsToASecondOrigin() throws IOException {
    List<String> ours =
        List.of("sk-4f9c2b7e81d6", "cookie-value", "header-value", "YW5uOnNrLTRmOWMy");
    rig.rack.secrets().put("k", ours.get(0));
    Random random = new Random(20261229);
    int reached = 0;
    try (WireServer second = new WireServer();
        WireServer third = new WireServer()) {
      List<WireServer> servers = List.of(rig.server, second, third);
      for (int run = 0; run < 200; run++) {
        String method = List.of("GET", "GET", "HEAD", "POST", "PUT").get(random.nextInt(5));
        rig.tool(
            "{'method':'"
                + method
                + "','url':'$url?k={{secret:k}}','cookies':{'s':'cookie-value'},'headers':{'X-A':'header-value'},'basicAuth':{'username':'ann','password':'{{secret:k}}'},'body':['{{secret:k}}']}");
        Queue<Reply> chain = new ConcurrentLinkedQueue<>();
        for (int hop = random.nextInt(6); hop >= 0; hop--) {
          String echo =
              random.nextInt(4) == 0
                  ? ours.get(random.nextInt(3)).replace("-", random.nextBoolean() ? "-" : "%2D")
                  : "";
          int status = List.of(301, 302, 303, 307, 308).get(random.nextInt(5));
          chain.add(
              Reply.of(
                  status,
                  "",
                  "Location: " + servers.get(random.nextInt(3)).url() + "/?e=" + echo,
                  "Connection: close"));
        }
        Reply next =
            (request, socket) ->
                Objects.requireNonNullElse(chain.poll(), Reply.of(200, "", "Connection: close"))
                    .send(request, socket);
        servers.forEach(server -> server.replies(next));

        rig.call();

        for (Received sent :
            Stream.concat(second.take().stream(), third.take().stream()).toList()) {
          reached++;
          assertThat((sent.line() + sent.headerLines() + sent.body()).replace("%2D", "-"))
              .doesNotContain(ours);
        }
      }
    }
    assertThat(reached).isGreaterThan(100);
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
