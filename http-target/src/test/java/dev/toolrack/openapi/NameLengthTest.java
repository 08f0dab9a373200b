package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Finding;
import dev.toolrack.Tool;
import dev.toolrack.Toolrack;
import org.junit.jupiter.api.Test;

class NameLengthTest {
  private static final String DOCUMENT =
      """
      {"openapi":"3.1.0","servers":[{"url":"https://shop.example"}],"paths":{"/a":{"get":
       {"operationId":"listAllOpenOrdersOfOneCustomerInEveryRegionByDate"}}}}
      """;

  @Test
  void aLongNameIsPointedOutAndCanBeCutAtImport() {
    Tool whole = OpenApiImporter.named("Shop").readText(DOCUMENT).connector().tools().get(0);
    Tool cut =
        OpenApiImporter.named("Shop")
            .maxNameLength(40)
            .readText(DOCUMENT)
            .connector()
            .tools()
            .get(0);

    assertThat(cut.name()).hasSize(40).startsWith(whole.name().substring(0, 31));
    try (Toolrack rack = Toolrack.builder().build()) {
      assertThat(rack.tools().lint(whole)).extracting(Finding::rule).contains("long-name");
      assertThat(rack.tools().lint(cut)).extracting(Finding::rule).doesNotContain("long-name");
    }
  }
}
