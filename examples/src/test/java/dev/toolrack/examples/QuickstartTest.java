package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class QuickstartTest {
  @Test
  void printsEachStepOfTheTourAndNeverTheKey() throws IOException {
    ByteArrayOutputStream output = new ByteArrayOutputStream();

    Quickstart.run(new PrintStream(output, true, UTF_8));

    String withoutDurations = output.toString(UTF_8).replaceAll("(?m) +\\d+ ms$", "");
    assertThat(withoutDurations)
        .doesNotContain(ShopApi.KEY)
        .isEqualToNormalizingNewlines(
            """
            1. Load three tools from JSON files, and add one in Java
               lookup_order     http
               loyalty_points   java
               search_products  http
               shipping_cost    javascript

            2. Offer them as the toolset "support", with lookup_order renamed
               find_order(order_id)
               loyalty_points()
               search_products(query, category, min_price, max_price, in_stock, limit)
               shipping_cost(kilograms, express)

            3. Call them as a model would
               > find_order {"order_id":"A-17"}
                 OK: {"id":"A-17","status":"shipped","items":["Steel kettle"]}
               > search_products {"query":"kettle","max_price":50}
                 OK: [{"name":"Steel kettle","category":"kitchen","euros":39,"stock":12}]
               > shipping_cost {"kilograms":2.5}
                 OK: {"cents":859,"days":4}
               > loyalty_points {}
                 OK: {"points":240}

            4. A bad call gets an answer that the model can act on
               > search_products {"category":"garden","limit":500}
                 INVALID_ARGUMENTS: Invalid arguments. Fix these and call again:
                 - query: is required and must be a string
                 - category: must be one of "kitchen", "outdoor"
                 - limit: must be an integer, at least 1, at most 50

            5. The shop echoes its API key in an error, and the model never sees it
               > find_order {"order_id":"Z-99"}
                 UPSTREAM_ERROR: The server answered HTTP 404.
                 {"error":"nothing found for Bearer [REDACTED]"}

            6. Disable the shop's connector
               loyalty_points()
               shipping_cost(kilograms, express)
               > find_order {"order_id":"A-17"}
                 DISABLED: The tool "find_order" is currently unavailable.

            7. The log has every call, newest first
               lookup_order     ann  DISABLED
               lookup_order     ann  UPSTREAM_ERROR
               search_products  ann  INVALID_ARGUMENTS
               loyalty_points   ann  OK
               shipping_cost    ann  OK
               search_products  ann  OK
               lookup_order     ann  OK
            """);
  }
}
