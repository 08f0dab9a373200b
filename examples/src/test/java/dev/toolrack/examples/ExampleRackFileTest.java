package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.rackfile.RackChanges;
import dev.toolrack.rackfile.RackFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ExampleRackFileTest {
  @Test
  void theRackFileAppliesAndItsToolsWork() throws IOException {
    JavaScriptTarget javascript = JavaScriptTarget.create();
    try (ShopApi shop = ShopApi.start();
        Toolrack rack = Toolrack.builder().target(HttpTarget.create()).target(javascript).build()) {
      RackFile file =
          RackFile.at(Path.of("rack.yaml"))
              .targets(javascript)
              .environment(Map.of("ISSUES_URL", "https://issues.example")::get);

      RackChanges changes = file.apply(rack);
      assertThat(changes.unsetSecrets()).containsExactly("shop_api_key", "shop_url");
      rack.secrets().put("shop_url", shop.url());
      rack.secrets().put("shop_api_key", ShopApi.KEY);

      ToolView support = rack.view("support");
      assertThat(support.call("lookup_order", Map.of("order_id", "A-17")).text())
          .contains("shipped");
      assertThat(support.call("delivery_days", "{}").text()).contains("5 days to NO");
      assertThat(rack.view("maintainers").search("list issues", 1))
          .extracting(ToolDescriptor::name)
          .containsExactly("issues_list_issues");
      assertThat(file.prune(true).apply(rack)).hasToString("no changes");
    }
  }
}
