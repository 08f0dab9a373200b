package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.toolrack.Finding;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpLintTest {
  private static List<Finding> lint(Map<String, ?> http) {
    Tool tool =
        Tool.builder("find_order")
            .description("Returns the status and items of one order.")
            .inputSchema(
                InputSchema.builder()
                    .required("id", Parameter.string().description("Order id, such as A-17"))
                    .build())
            .target("http", http)
            .build();
    try (Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      return rack.tools().lint(tool);
    }
  }

  @Test
  void aParameterThatNoTemplateUsesIsReported() {
    assertThat(lint(Map.of("url", "https://shop.example/orders")))
        .extracting(Finding::rule, Finding::field)
        .containsExactly(tuple("unused-parameter", "inputSchema.properties.id"));
  }

  @Test
  void aParameterCountsAsUsedDeepInABody() {
    Map<String, ?> body = Map.of("filter", List.of(Map.of("id", "{{ id }}")));
    assertThat(lint(Map.of("method", "POST", "url", "https://shop.example/", "body", body)))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Authorization, Bearer hunter2hunter2, true",
    "X-Api-Key, 0123456789, true",
    "Cookie, theme=dark; session=0123456789, true",
    "X-Whatever, ghp_aaaaaaaaaaaaaaaaaaaaaaaa, true",
    "Authorization, Bearer {{secret:key}}, false",
    "Idempotency-Key, order-import, false",
    "Cookie, theme=dark, false",
    "X-Api-Version, 2024-01-01, false"
  })
  void aLiteralCredentialInAHeaderIsReportedWithoutQuotingIt(
      String name, String value, boolean credential) {
    List<Finding> findings =
        lint(Map.of("url", "https://shop.example/{{id}}", "headers", Map.of(name, value)));
    assertThat(findings)
        .hasSize(credential ? 1 : 0)
        .allSatisfy(
            finding -> {
              assertThat(finding.field()).isEqualTo("configuration.http.headers." + name);
              assertThat(finding.toString()).doesNotContain(value);
            });
  }

  @ParameterizedTest
  @CsvSource({
    "?api_key=0123456789, true",
    "?x=1&access_token=0123456789, true",
    "/services/T01/B02/aaaaaaaaaaaaaaaaaaaaaaaa, true",
    "?api_key={{secret:key}}, false",
    "?sort_key=created_at&format=detailed, false"
  })
  void aLiteralCredentialInAUrlIsReported(String tail, boolean credential) {
    assertThat(lint(Map.of("url", "https://shop.example/{{id}}" + tail)))
        .extracting(Finding::rule)
        .isEqualTo(credential ? List.of("literal-credential") : List.of());
  }
}
