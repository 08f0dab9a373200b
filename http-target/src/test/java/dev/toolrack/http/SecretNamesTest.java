package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import java.util.Map;
import org.junit.jupiter.api.Test;

class SecretNamesTest {
  @Test
  void secretsAreFoundInEveryPlaceOnceAndInOrder() {
    Tool tool =
        Tool.fromJson(
            """
        {"name": "t", "description": "Not {{secret:prose}}", "type": "http", "configuration": {"http": {
          "method": "POST", "url": "{{secret:url}}/a?k={{ secret : key }}&u={{caller:id}}",
          "headers": {"X-Key": "{{secret:key}}"}, "basicAuth": {"username": "u", "password": "{{secret:a.b}}"},
          "body": {"deep": [{"token": "{{{secret:token}}}"}]}}}}
        """);
    assertThat(HttpTarget.secretsOf(tool)).containsExactly("a.b", "key", "token", "url");
  }

  @Test
  void toolOfAnotherTypeHasNone() {
    Tool script =
        Tool.builder("t").target("javascript", Map.of("code", "return '{{secret:k}}'")).build();
    assertThat(HttpTarget.secretsOf(script)).isEmpty();
    assertThat(HttpTarget.secretsOf(Tool.builder("t").build())).isEmpty();
  }
}
