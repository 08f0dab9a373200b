package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ResponseFilterTest {
  private static final String PAGE =
      """
      {"data": {"items": [{"number": 1, "user": {"login": "ann", "id": 7}, "labels": [{"name": "a", "id": 1}]},
                          {"number": 2, "user": null, "labels": []}]},
       "@odata.count": 12345678901234567890.10}""";

  @AutoClose private final Toolrack rack = Toolrack.builder().build();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      {"path": "data.items", "fields": ["number", "user.login"]} | [{"number":1,"user":{"login":"ann"}},{"number":2,"user":null}]
      {"fields": ["data.items.labels.name"]}                     | {"data":{"items":[{"labels":[{"name":"a"}]},{"labels":[]}]}}
      {"path": "data.items.user.id"}                             | [7,null]
      {"fields": ["@odata.count"]}                               | {"@odata.count":12345678901234567890.10}
      """)
  void onlyThatPartIsKept(String response, String kept) {
    register(response, PAGE);

    assertThat(rack.view().call("page", "{}").text()).isEqualTo(kept);
  }

  @Test
  void whatIsNotThereIsSaid() {
    assertThat(ResponseFilter.keeping("data.items.numbr").apply(ToolResult.json(PAGE)).note())
        .hasValue("The result does not have these fields: data.items.numbr.");
    assertThat(
            ResponseFilter.at("data").apply(ToolResult.json("{\"data\":1,\"errors\":[1]}")).text())
        .startsWith("1\nThe result also lists errors");
    register("{\"path\": \"items\"}", PAGE);
    ToolResult result = rack.view().call("page", "{}");
    assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
    assertThat(result.text()).contains("nothing at \"items\"", "[\"data\",").doesNotContain("ann");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[]",
        "{\"feilds\": []}",
        "{\"path\": \"a..b\"}",
        "{\"fields\": [\"a[].b\"]}",
        "{\"path\": \"$.a\"}"
      })
  void aMalformedFilterIsRefused(String response) {
    assertThatThrownBy(() -> register(response, "1"))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContainingAll("page", "response");
  }

  @Test
  void anOverrideFiltersWhatTheToolGivesAndIsStored() {
    Store store = Store.inMemory();
    Tool tool =
        Tool.builder("page")
            .response(ResponseFilter.at("data"))
            .outputSchema(InputSchema.fromJson("{\"type\": \"object\", \"required\": [\"items\"]}"))
            .build();
    try (Toolrack first = Toolrack.builder().store(store).build();
        Toolrack second = Toolrack.builder().store(store).build()) {
      first.tools().register(tool, call -> ToolResult.json(PAGE));
      second.tools().register(tool, call -> ToolResult.json(PAGE).withNote("Total: 2"));
      first
          .toolsets()
          .add(
              "few",
              "page",
              ToolOverride.builder().response(ResponseFilter.at("items.number")).build());

      assertThat(second.view("few").call("page", "{}").text()).isEqualTo("[1,2]\nTotal: 2");
      assertThat(second.view("few").get("page").orElseThrow().outputSchema()).isEmpty();
      assertThat(second.view().get("page").orElseThrow().outputSchema()).isPresent();
    }
    assertThat(Tool.fromJson(tool.toJson()).response()).isEqualTo(tool.response());
  }

  private void register(String response, String answer) {
    rack.tools()
        .register(
            Tool.fromJson("{\"name\": \"page\", \"response\": " + response + "}"),
            call -> ToolResult.json(answer));
  }

  @Test
  void aPathThatMissesStillSaysWhatWasCreated() {
    try (Toolrack own = Toolrack.builder().build()) {
      own.tools()
          .register(
              Tool.builder("create").response(ResponseFilter.at("data")).build(),
              call -> ToolResult.json("{}").withNote("Created: /o/1").withMetadata("status", 201));

      ToolResult result = own.view().call("create", "{}");

      assertThat(result.verdict()).isEqualTo(Verdict.FAILED);
      assertThat(result.text()).endsWith("Created: /o/1");
      assertThat(result.metadata()).hasToString("{\"status\":201}");
    }
  }
}
