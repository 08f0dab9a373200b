package dev.toolrack.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The schemas and arguments that every side is given. */
final class Payloads {
  static final String SEARCH_SCHEMA =
      """
      {"type":"object","additionalProperties":false,"required":["query"],"properties":{
        "query":{"type":"string","minLength":1,"maxLength":200},
        "category":{"type":"string","enum":["audio","books","garden","toys"]},
        "minPrice":{"type":"number","minimum":0},
        "maxPrice":{"type":"number","minimum":0},
        "inStock":{"type":"boolean","default":true},
        "limit":{"type":"integer","minimum":1,"maximum":100,"default":20}}}
      """;

  static final String SEARCH =
      "{\"query\":\"wireless headphones\",\"category\":\"audio\",\"minPrice\":19.99,"
          + "\"maxPrice\":250.5,\"inStock\":true,\"limit\":10}";

  static final String ORDER_SCHEMA =
      """
      {"type":"object","additionalProperties":false,"required":["customer","items"],"properties":{
        "customer":{"type":"string","minLength":1},
        "items":{"type":"array","minItems":1,"maxItems":500,"items":{"$ref":"#/$defs/item"}}},
       "$defs":{"item":{"type":"object","additionalProperties":false,
        "required":["sku","quantity","price"],"properties":{
          "sku":{"type":"string","pattern":"^[A-Z]{3}-[0-9]+$"},
          "quantity":{"type":"integer","minimum":1,"maximum":999},
          "price":{"type":"number","minimum":0},
          "wrapping":{"type":"string","enum":["none","paper","box"]},
          "note":{"type":"string","maxLength":200}}}}}
      """;

  static final String ORDER =
      IntStream.rangeClosed(1, 100)
          .mapToObj(
              i ->
                  String.format(
                      Locale.ROOT,
                      "{\"sku\":\"ABC-%d\",\"quantity\":%d,\"price\":%d.99,\"wrapping\":\"paper\","
                          + "\"note\":\"Line %d of the order\"}",
                      1000 + i,
                      i,
                      i,
                      i))
          .collect(joining(",", "{\"customer\":\"C-17\",\"items\":[", "]}"));

  private Payloads() {}

  /** Returns the search as a tool that sends each parameter in the query. */
  static Tool.Builder httpSearch(String name, String api) {
    return Tool.builder(name)
        .inputSchema(InputSchema.fromJson(SEARCH_SCHEMA))
        .target("http", Map.of("url", searchUrl(api)));
  }

  static String searchUrl(String api) {
    return Stream.of("query", "category", "minPrice", "maxPrice", "inStock", "limit")
        .map(name -> name + "={{" + name + "}}")
        .collect(joining("&", api + "/search?", ""));
  }
}
