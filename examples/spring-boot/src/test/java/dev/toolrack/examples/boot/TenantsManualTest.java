package dev.toolrack.examples.boot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.TenantLimits;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.boot.CurrentCaller;
import dev.toolrack.boot.CurrentTenant;
import dev.toolrack.boot.ToolrackAutoConfiguration;
import dev.toolrack.springai.SpringAiTools;
import jakarta.servlet.http.HttpServletRequest;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.web.SecurityFilterChain;
import org.springframework.security.web.access.intercept.AuthorizationFilter;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TenantsManualTest {
  private static final ThreadLocal<Caller> SIGNED_IN = new ThreadLocal<>();

  private ConfigurableApplicationContext context;

  /** It is no component, so the example's own application does not find it. */
  static class Tenanted {
    @Bean
    CurrentTenant currentTenant() {
      return caller -> caller.attribute("organization");
    }

    @Bean
    TenantLimits tenantLimits() {
      return TenantLimits.defaults().withMaxTools(20);
    }
  }

  /** Stands in for a host's authentication. */
  @EnableAutoConfiguration
  static class Web {
    @Bean
    SecurityFilterChain open(HttpSecurity http) throws Exception {
      return http.csrf(csrf -> csrf.disable())
          .addFilterBefore(
              (request, response, chain) -> {
                SIGNED_IN.set(ann(((HttpServletRequest) request).getHeader("Organization")));
                try {
                  chain.doFilter(request, response);
                } finally {
                  SIGNED_IN.remove();
                }
              },
              AuthorizationFilter.class)
          .build();
    }

    @Bean
    CurrentCaller currentCaller() {
      return () -> Objects.requireNonNullElse(SIGNED_IN.get(), Caller.anonymous());
    }
  }

  @ImportAutoConfiguration(ToolrackAutoConfiguration.class)
  static class WithStaff {
    @Bean
    CurrentTenant currentTenant() {
      return new CurrentTenant() {
        @Override
        public Optional<String> of(Caller caller) {
          return caller.attribute("organization");
        }

        @Override
        public boolean usesRack(Caller caller) {
          return true;
        }
      };
    }
  }

  private static Caller ann(String organization) {
    return organization == null
        ? Caller.of("ann")
        : Caller.of("ann").with("organization", organization);
  }

  private static ConfigurableApplicationContext run(WebApplicationType type, Class<?>... sources) {
    ConfigurableApplicationContext started =
        new SpringApplicationBuilder(sources)
            .web(type)
            .properties(
                "spring.config.name=none",
                "server.address=127.0.0.1",
                "server.port=0",
                "logging.level.root=error",
                "spring.main.banner-mode=off",
                "toolrack.definitions=classpath*:none/*.json",
                "toolrack.mcp.enabled=true")
            .run();
    started
        .getBean(Toolrack.class)
        .tools()
        .register(
            Tool.builder("whoami").build(), call -> ToolResult.text(call.caller().qualifiedId()));
    return started;
  }

  @BeforeAll
  void start() {
    context = run(WebApplicationType.SERVLET, Web.class, Tenanted.class);
  }

  @AfterAll
  void stop() {
    SIGNED_IN.remove();
    context.close();
  }

  private HttpResponse<String> whoami(String organization) throws Exception {
    HttpRequest.Builder request =
        HttpRequest.newBuilder(
                URI.create(
                    "http://127.0.0.1:"
                        + context.getEnvironment().getProperty("local.server.port")
                        + "/mcp"))
            .header("Content-Type", "application/json")
            .POST(
                HttpRequest.BodyPublishers.ofString(
                    "{\"jsonrpc\":\"2.0\",\"id\":1,\"method\":\"tools/call\",\"params\":{\"name\":\"whoami\"}}"));
    if (organization != null) {
      request.header("Organization", organization);
    }
    return HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  private static ToolContext as(String organization) {
    return new ToolContext(Map.of("caller", ann(organization)));
  }

  @Test
  void theEndpointServesEachRequestsTenantAndRefusesAnyOtherRequest() throws Exception {
    assertThat(whoami("acme").body()).contains("acme/ann");
    assertThat(whoami("globex").body()).contains("globex/ann");
    assertThat(whoami(null).statusCode()).isEqualTo(403);
    assertThat(whoami("not/an id").statusCode()).isEqualTo(403);
    assertThat(context.getBean(Toolrack.class).tenant("acme").limits().maxTools()).isEqualTo(20);
  }

  @Test
  void aCallbackThatSpringAiKeepsRunsOnlyForItsOwnTenant() {
    SpringAiTools tools = context.getBean(SpringAiTools.class);
    SIGNED_IN.set(ann(null));
    assertThat(tools.getToolCallbacks()).isEmpty();
    SIGNED_IN.set(ann("acme"));
    ToolCallback kept = tools.getToolCallbacks()[0];

    assertThat(kept.call("{}")).contains("acme/ann");
    assertThat(CompletableFuture.supplyAsync(() -> kept.call("{}", as("acme"))).join())
        .contains("acme/ann");
    assertThat(CompletableFuture.supplyAsync(() -> kept.call("{}")).join())
        .contains("nothing was run");
    SIGNED_IN.set(ann("globex"));
    assertThat(kept.call("{}")).contains("nothing was run");
    assertThat(tools.getToolCallbacks()[0].call("{}")).contains("globex/ann");
  }

  @Test
  void theHostCanGiveTheRackToARequestWithoutATenantButNotToAMalformedOne() {
    try (ConfigurableApplicationContext staff = run(WebApplicationType.NONE, WithStaff.class)) {
      ToolCallback racks = staff.getBean(SpringAiTools.class).getToolCallbacks()[0];

      assertThat(racks.call("{}", as(null))).isEqualTo("\"/ann\"");
      assertThat(racks.call("{}", as(""))).contains("nothing was run");
      assertThat(racks.call("{}", as("acme"))).contains("nothing was run");
    }
  }
}
