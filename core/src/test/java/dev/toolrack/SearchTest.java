package dev.toolrack;

import static dev.toolrack.Samples.echo;
import static dev.toolrack.Samples.names;
import static dev.toolrack.Samples.rack;
import static org.assertj.core.api.Assertions.assertThat;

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
}
