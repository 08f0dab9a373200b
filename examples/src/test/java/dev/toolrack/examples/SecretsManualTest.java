package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Caller;
import dev.toolrack.Secret;
import dev.toolrack.SecretSource;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class SecretsManualTest {
  private final String key = "sk-3b7e91c4d2";

  @Test
  void boundSecretGoesOnlyToItsHostsAndKeepsItsBinding() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.secrets().put("shop_api_key", key, AllowedHosts.of("api.shop.example", "*.cdn.example"));

      assertThat(run(rack, call -> call.secret("shop_api_key", "eu.cdn.example")))
          .hasToString("OK: [REDACTED]");
      assertThat(run(rack, call -> call.secret("shop_api_key", "cdn.example")).verdict())
          .isEqualTo(Verdict.DENIED);
      assertThatThrownBy(() -> rack.secrets().put("shop_api_key", "sk-rotated-1"))
          .hasMessageContaining("is bound to");
    }
  }

  @Test
  void sourceGivesEachCallerTheirOwnToken() {
    Map<String, String> tokens = Map.of("ann", key);

    SecretSource perUser =
        (name, caller) ->
            name.equals("calendar_token")
                ? Optional.ofNullable(tokens.get(caller.id())).map(Secret::of)
                : Optional.empty();
    Toolrack rack = Toolrack.builder().secretSource(perUser).build();
    try (rack) {
      rack.tools()
          .register(
              Tool.builder("check").build(),
              call -> ToolResult.of(key.equals(call.secret("calendar_token"))));

      assertThat(rack.view().as(Caller.of("ann")).call("check", "{}")).hasToString("OK: true");
      assertThat(rack.view().as(Caller.of("bob")).call("check", "{}").verdict())
          .isEqualTo(Verdict.FAILED);
    }
  }

  @Test
  void guessableSecretIsRedactedOnlyWhereItIsUsed() {
    try (Toolrack rack = Toolrack.builder().build()) {
      rack.secrets().put("stage", "production");
      rack.secrets().put("key", "sk-4f9c2b7e81d6");

      assertThat(run(rack, call -> "production sk-4f9c2b7e81d6").text())
          .isEqualTo("production [REDACTED]");
      assertThat(run(rack, call -> call.secret("stage") + " reproduction").text())
          .isEqualTo("[REDACTED] reproduction");
    }
  }

  @Test
  void configurationThatHoldsASecretsValueIsRefused() {
    try (Toolrack rack = Toolrack.builder().target(new TableTarget()).build()) {
      rack.secrets().put("shop_api_key", key);
      Tool leaky = Tool.builder("leaky").target("table", Map.of("key", key)).build();

      assertThatThrownBy(() -> rack.tools().register(leaky))
          .hasMessageContaining("holds the value of a secret")
          .hasMessageNotContaining(key);
    }
  }

  private static ToolResult run(Toolrack rack, Function<ToolCall, String> body) {
    rack.tools().remove("probe");
    rack.tools().register(Tool.builder("probe").build(), call -> ToolResult.text(body.apply(call)));
    return rack.view().call("probe", "{}");
  }
}
