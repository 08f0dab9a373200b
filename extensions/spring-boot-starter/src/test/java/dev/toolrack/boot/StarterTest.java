package dev.toolrack.boot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Interceptor;
import dev.toolrack.Rate;
import dev.toolrack.Secret;
import dev.toolrack.SecretSource;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolMethod;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.jdbc.MasterKey;
import dev.toolrack.json.Json;
import io.micrometer.core.instrument.observation.DefaultMeterObservationHandler;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.ImportAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Bean;
import org.sqlite.SQLiteDataSource;

class StarterTest {
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  @TempDir Path folder;

  /** It needs the rack, and the rack needs it. */
  record Greeter(Toolrack rack) {
    @ToolMethod(description = "Greets")
    String greet(String name, ToolCall call) {
      return name + " " + call.secret("vault").length();
    }
  }

  static class Existing {
    @dev.langchain4j.agent.tool.Tool("Adds")
    int add(int a, int b) {
      return a + b;
    }
  }

  private ConfigurableApplicationContext start(String... properties) {
    SQLiteDataSource database = new SQLiteDataSource();
    database.setUrl("jdbc:sqlite:" + folder.resolve("app.db"));
    ObservationRegistry registry = ObservationRegistry.create();
    registry.observationConfig().observationHandler(new DefaultMeterObservationHandler(meters));
    return new SpringApplicationBuilder(Application.class, Greeter.class, Existing.class)
        .web(WebApplicationType.NONE)
        .bannerMode(Banner.Mode.OFF)
        .properties("toolrack.spring-ai.enabled=false")
        .properties(properties)
        .initializers(
            context -> {
              context.getBeanFactory().registerSingleton("database", database);
              context.getBeanFactory().registerSingleton("registry", registry);
              context
                  .getBeanFactory()
                  .registerSingleton(
                      "vault",
                      (SecretSource)
                          (name, caller) ->
                              Optional.of(Secret.of("four")).filter(any -> name.equals("vault")));
            })
        .run();
  }

  @ImportAutoConfiguration(ToolrackAutoConfiguration.class)
  static class Application {
    @Bean
    Interceptor noter() {
      return (call, next) -> next.handle(call).withNote("seen");
    }
  }

  @Test
  void beansBecomeToolsInterceptorsAndSecretSourcesAndCallsAreMeasured() {
    try (ConfigurableApplicationContext context = start()) {
      ToolView view = context.getBean(Toolrack.class).view();

      assertThat(view.call("greet", "{\"name\":\"Ann\"}").text()).isEqualTo("Ann 4\nseen");
      assertThat(view.call("add", "{\"a\":1,\"b\":2}").text()).isEqualTo("3\nseen");
      view.call("invented_1", "{}");
      view.call("invented_2", "{}");

      assertThat(meters.find("toolrack.call").timers())
          .map(
              timer ->
                  timer.getId().getTag("gen_ai.tool.name")
                      + " "
                      + timer.getId().getTag("error.type")
                      + " "
                      + timer.count())
          .containsExactlyInAnyOrder("greet none 1", "add none 1", "none UNKNOWN_TOOL 2");

      assertThat(context.getBeansOfType(Target.class).values())
          .map(Target::type)
          .containsExactlyInAnyOrder("http", "javascript", "python", "mcp");
    }
  }

  @Test
  void theStoreKeepsSwitchesAndASecretsHostsAcrossARestart() {
    String[] store = {
      "toolrack.store.enabled=true",
      "toolrack.store.master-key=" + MasterKey.generate().toText(),
      "toolrack.secrets.shop_key=sk-4f9c2b7e81d6",
      "toolrack.secret-hosts.shop_key=shop.example"
    };
    try (ConfigurableApplicationContext context = start(store)) {
      context.getBean(Toolrack.class).tools().disable("greet");
      assertThat(context.getBean(ToolrackProperties.class).toString())
          .doesNotContain("sk-", store[1].split("=", 2)[1]);
    }
    try (ConfigurableApplicationContext context = start(Arrays.copyOf(store, 3))) {
      Toolrack rack = context.getBean(Toolrack.class);
      assertThat(rack.view().call("greet", "{}").verdict()).isEqualTo(Verdict.DISABLED);
      assertThat(rack.secrets().allowedHosts("shop_key")).hasValue(AllowedHosts.of("shop.example"));
    }
  }

  @Test
  void aRackFileOnTheClassPathIsAppliedAfterTheBeansAndPrunedAtALaterStart() {
    String key = "toolrack.store.master-key=" + MasterKey.generate().toText();
    String store = "toolrack.store.enabled=true";
    try (ConfigurableApplicationContext context =
        start(
            store,
            key,
            "toolrack.rack-file.location=classpath:racks/both.yaml",
            "SUPPORT_RATE=5/s")) {
      Toolrack rack = context.getBean(Toolrack.class);
      assertThat(rack.view("support").list())
          .map(ToolDescriptor::name)
          .containsExactly("greet", "ping");
      assertThat(rack.toolsets().get("support").orElseThrow().rate()).contains(Rate.parse("5/s"));
      rack.toolsets().add("theirs", "ping");
    }
    String fewer = "toolrack.rack-file.location=racks/fewer.yaml";
    String prune = "toolrack.rack-file.prune=true";
    assertThatThrownBy(() -> start(store, key, fewer, prune))
        .hasMessageContaining("add [REMOVAL] to toolrack.rack-file.accept");
    try (ConfigurableApplicationContext context =
        start(store, key, fewer, prune, "toolrack.rack-file.accept=removal")) {
      assertThat(context.getBean(Toolrack.class).tools().list())
          .map(Tool::name)
          .containsExactly("add", "greet");
    }
  }

  @Test
  void theFrameworksToolsCanBeLeftOut() {
    try (ConfigurableApplicationContext context = start("toolrack.framework-tools=false")) {
      assertThat(context.getBean(Toolrack.class).tools().list())
          .map(Tool::name)
          .containsExactly("greet");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "toolrack.store.enabled=true, toolrack.store.master-key",
    "toolrack.secrets.key=${UNSET_KEY}, is not set",
    "toolrack.secret-hosts.typo=a.example, typo",
    "toolrack.rack-file.location=racks/both.yaml, racks/both.yaml:6: the variable SUPPORT_RATE",
    "toolrack.definitions=classpath:absent.json, absent.json"
  })
  void aMistakeInAPropertyStopsTheStart(String property, String message) {
    assertThatThrownBy(() -> start(property)).hasStackTraceContaining(message);
  }

  @Test
  void everyPropertyHasMetadata() throws IOException {
    JsonNode metadata =
        Json.parse(
            Files.readAllBytes(
                Path.of("target/classes/META-INF/spring-configuration-metadata.json")));

    assertThat(metadata.get("properties"))
        .hasSizeGreaterThan(12)
        .allMatch(property -> property.has("description"));
  }
}
