package dev.toolrack.examples.boot;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Caller;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.boot.CurrentCaller;
import dev.toolrack.boot.CurrentTenant;
import jakarta.servlet.http.HttpServletRequest;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;

class SignInTest {
  private static final ThreadLocal<String> USER = new ThreadLocal<>();

  /**
   * Stands in for a host's login. It is no component, so the example's own application does not
   * find it.
   */
  @EnableAutoConfiguration
  static class Web {
    @Bean
    SecurityFilterChain open(HttpSecurity http) throws Exception {
      return http.addFilterBefore(
              (request, response, chain) -> {
                USER.set(((HttpServletRequest) request).getHeader("User"));
                chain.doFilter(request, response);
              },
              AuthorizationFilter.class)
          .build();
    }

    @Bean
    CurrentCaller currentCaller() {
      return () -> USER.get() == null ? Caller.anonymous() : Caller.of(USER.get());
    }

    @Bean
    CurrentTenant currentTenant() {
      return caller -> Optional.of("acme");
    }
  }

  @Test
  void theCallbackFinishesASignInForTheApplicationsOwnUser() throws Exception {
    HttpServer provider = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    provider.createContext(
        "/token",
        call -> {
          try (call) {
            call.sendResponseHeaders(200, 0);
            call.getResponseBody()
                .write(
                    "{\"access_token\":\"a-token-of-22-letters!\",\"token_type\":\"Bearer\"}"
                        .getBytes(UTF_8));
          }
        });
    provider.start();
    String crm = "toolrack.oauth.clients.crm.";
    String url = "http://127.0.0.1:" + provider.getAddress().getPort();
    try (ConfigurableApplicationContext context =
        new SpringApplicationBuilder(Web.class)
            .properties(
                "spring.config.name=none",
                "server.address=127.0.0.1",
                "server.port=0",
                "logging.level.root=error",
                "spring.main.banner-mode=off",
                "toolrack.definitions=classpath*:none/*.json",
                "toolrack.oauth.callback-url=https://app.example/oauth/callback",
                crm + "token-url=" + url + "/token",
                crm + "authorize-url=" + url + "/auth",
                crm + "client-id=rack",
                crm + "client-secret=its-secret",
                crm + "hosts=crm.example")
            .run()) {
      Toolrack rack = context.getBean(Toolrack.class);
      rack.tools()
          .register(
              Tool.builder("crm").build(),
              call -> ToolResult.of(call.secret("crm", "crm.example").length()));
      ToolView view = rack.tenant("acme").view().as(Caller.of("ann"));
      String state =
          view.call("crm", "{}")
              .metadata()
              .path("signInUrl")
              .asText()
              .replaceAll(".*state=([^&]*).*", "$1");
      URI callback =
          URI.create(
              "http://127.0.0.1:"
                  + context.getEnvironment().getProperty("local.server.port")
                  + "/oauth/callback?code=c&state="
                  + state);

      assertThat(status(HttpRequest.newBuilder(callback))).isEqualTo(403);
      assertThat(status(HttpRequest.newBuilder(callback).header("User", "bob"))).isEqualTo(400);
      assertThat(status(HttpRequest.newBuilder(callback).header("User", "ann"))).isEqualTo(200);
      assertThat(view.call("crm", "{}").text()).isEqualTo("22");
    } finally {
      provider.stop(0);
    }
  }

  private static int status(HttpRequest.Builder request) throws Exception {
    return HttpClient.newHttpClient()
        .send(request.build(), HttpResponse.BodyHandlers.discarding())
        .statusCode();
  }
}
