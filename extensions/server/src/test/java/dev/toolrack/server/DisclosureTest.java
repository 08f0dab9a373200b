package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class DisclosureTest extends ServerFixture {
  /** Starts an API that answers with the token it was sent. */
  private static HttpServer echoingUpstream() throws IOException {
    HttpServer upstream = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    upstream.createContext(
        "/",
        exchange -> {
          byte[] echo =
              exchange.getRequestHeaders().getFirst("Authorization").substring(7).getBytes(UTF_8);
          if (!exchange.getRequestURI().getPath().endsWith("drop")) {
            exchange
                .getResponseHeaders()
                .add(
                    "Content-Type",
                    exchange.getRequestURI().getPath().endsWith("pdf")
                        ? "application/pdf"
                        : "text/plain");
            exchange.sendResponseHeaders(
                exchange.getRequestURI().getPath().endsWith("fail") ? 500 : 200, echo.length);
            exchange.getResponseBody().write(echo);
          }
          exchange.close();
        });
    upstream.start();
    return upstream;
  }

  @Test
  void noMessageHoldsAToolsUrlHeaderCodeOrSecret() throws Exception {
    HttpServer upstream = echoingUpstream();
    try {
      String address = "127.0.0.1:" + upstream.getAddress().getPort();
      shop.rack.secrets().put("hidden_name", "hidden-secret-value");
      for (String name : List.of("ok", "pdf", "fail", "drop")) {
        shop.rack
            .tools()
            .register(
                Tool.builder(name)
                    .target(
                        "http",
                        Map.of(
                            "url",
                            "http://" + address + "/hidden-path/" + name,
                            "headers",
                            Map.of(
                                "Authorization",
                                "Bearer {{secret:hidden_name}}",
                                "X-Hidden",
                                "hidden-header")))
                    .build());
      }
      shop.rack
          .tools()
          .register(
              Tool.builder("script")
                  .target(
                      "javascript",
                      Map.of("code", "const hiddenCode = 1; throw new Error('no luck');"))
                  .build());
      shop.rack
          .tools()
          .register(
              Tool.builder("throws").build(),
              call -> {
                call.progress(Progress.of(1).withMessage("using " + call.secret("hidden_name")));
                throw new IllegalStateException("hidden cause");
              });
      StringBuilder transcript =
          new StringBuilder(
              Raw.stateless(at("/mcp"), "tools/list", "")
                  .with("X-API-Key", admin)
                  .answer(200)
                  .toString());
      for (String name : List.of("ok", "pdf", "fail", "drop", "script", "throws")) {
        try (Raw call = Raw.call(at("/mcp"), name, "{}").withProgress().with("X-API-Key", admin)) {
          for (JsonNode message = call.next(); message != null; message = call.next()) {
            transcript.append(message);
          }
        }
      }
      assertThat(transcript.toString())
          .contains("using ", "no luck", "500", "binary result holds a secret and is withheld")
          .doesNotContain("blob")
          .doesNotContainIgnoringCase(
              "hidden-", "hiddenCode", "hidden cause", "X-Hidden", "Bearer", "127.0.0.1");
    } finally {
      upstream.stop(0);
    }
  }
}
