package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SearchTest {
  @Test
  void aNameCountsForMoreThanATagAndATagForMoreThanProse() {
    Tools tools =
        rack(
                described("a", "Mentions a refund"),
                echo("b").toBuilder().tags("refund").build(),
                echo("issue_refund"),
                echo("unrelated"))
            .tools();

    assertThat(names(tools.search("REFUND"))).containsExactly("issue_refund", "b", "a");
  }

  @Test
  void theExactNameComesFirst() {
    Tools tools = rack(described("get_order_items", "Get an order"), echo("get_order")).tools();

    assertThat(names(tools.search("get order"))).containsExactly("get_order", "get_order_items");
  }

  @Test
  void aRareWordCountsForMoreThanACommonOne() {
    Tools tools =
        rack(echo("list_a"), echo("list_b"), echo("list_c"), echo("void_invoice")).tools();

    assertThat(names(tools.search("list invoice")))
        .containsExactly("void_invoice", "list_a", "list_b", "list_c");
  }

  @ParameterizedTest
  @CsvSource({
    "order,orders",
    "category,categories",
    "box,boxes",
    "address,addresses",
    "branch,branches",
    "movie,movies",
    "cache,caches",
    "status,statuses",
    "warehouse,warehouses",
    "sku,skus"
  })
  void singularAndPluralFindEachOther(String singular, String plural) {
    Tools tools = rack(echo("get_" + singular), echo("list_" + plural), echo("unrelated")).tools();

    assertThat(names(tools.search(singular))).containsExactly("get_" + singular, "list_" + plural);
    assertThat(names(tools.search(plural))).containsExactly("get_" + singular, "list_" + plural);
  }

  @ParameterizedTest
  @ValueSource(strings = {"shipping", "ship", "größe", "注文"})
  void findsHumpsPrefixesAndOtherScripts(String query) {
    Tools tools = rack(described("getShippingCost", "Größe 查询注文信息"), echo("other")).tools();

    assertThat(names(tools.search(query))).containsExactly("getShippingCost");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", ".*", "zebra"})
  void aQueryWithoutAKnownWordFindsNothing(String query) {
    assertThat(rack(echo("order")).tools().search(query)).isEmpty();
  }

  private static Tool described(String name, String description) {
    return echo(name).toBuilder().description(description).build();
  }

  @ParameterizedTest
  @CsvSource({
    "close the ticket, update_ticket",
    "open a ticket, create_ticket",
    "erase tickets, delete_ticket",
    "cafe, order_coffee",
    "заказы, russian",
    "สินค้า, thai",
    "archived, update_ticket"
  })
  void everydayWordsChoicesAndAnyScriptLeadToTheTool(String query, String first) {
    InputSchema states =
        InputSchema.fromJson(
            "{\"type\": \"object\", \"properties\": {\"state\": {\"enum\": [\"archived\"]}}}");
    Tools tools =
        rack(
                echo("create_ticket"),
                echo("delete_ticket"),
                echo("get_ticket"),
                echo("update_ticket").toBuilder().inputSchema(states).build(),
                described("order_coffee", "From the café"),
                described("russian", "Показывает ЗАКАЗЫ"),
                described("thai", "ค้นหาสินค้าในร้าน"))
            .tools();

    assertThat(names(tools.search(query))).first().isEqualTo(first);
  }

  @Test
  void aVerbAloneDoesNotMakeAToolFitAnotherSubject() {
    assertThat(rack(echo("get_order"), echo("list_orders")).tools().search("get the weather"))
        .isEmpty();
  }

  @Test
  void aViewFindsWhatItOffersUnderItsNamesThroughEveryChange() {
    Toolrack rack = rack(echo("get_order"), echo("refund_order"), echo("ship_order"));
    rack.toolsets()
        .add("support", "get_order", ToolOverride.builder().name("find_purchase").build());
    rack.toolsets().add("support", "ship_order");
    ToolView view = rack.view("support");

    assertThat(view.search("purchase", 5))
        .extracting(ToolDescriptor::name)
        .containsExactly("find_purchase");
    assertThat(view.search("refund order", 5))
        .extracting(ToolDescriptor::name)
        .containsExactly("ship_order");
    rack.tools().disable("ship_order");
    assertThat(view.search("order", 5)).isEmpty();
    assertThat(names(rack.tools().search("ship"))).containsExactly("ship_order");
    rack.tools().remove("ship_order");
    rack.tools().register(echo("ship_parcel"));
    assertThat(names(rack.tools().search("ship"))).containsExactly("ship_parcel");
  }

  @Test
  void anEmbeddingModelAddsMeaningSeesEachToolOnceAndMayFail() {
    List<String> seen = new ArrayList<>();
    Embeddings model =
        texts -> {
          seen.addAll(texts);
          if (texts.contains("order now")) {
            throw new IllegalStateException("the model is down");
          }
          return texts.stream()
              .map(
                  text ->
                      text.matches(".*(rain|weather).*") ? new float[] {2, 0} : new float[] {0, 1})
              .toList();
        };
    try (Toolrack rack = Toolrack.builder().embeddings(model).build()) {
      List.of("get_weather", "get_order")
          .forEach(
              name ->
                  rack.tools().register(Tool.builder(name).build(), call -> ToolResult.of(null)));

      assertThat(names(rack.tools().search("will it rain"))).containsExactly("get_weather");
      assertThat(names(rack.tools().search("order now"))).containsExactly("get_order");
      assertThat(seen).hasSize(4);
    }
  }
}
