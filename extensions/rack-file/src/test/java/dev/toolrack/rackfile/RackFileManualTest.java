package dev.toolrack.rackfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.mcptarget.McpServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class RackFileManualTest extends Checkout {
  private static List<String> blocks(String language) throws IOException {
    return Pattern.compile("(?ms)^```(\\w*)\n(.*?)^```")
        .matcher(Files.readString(Path.of("../../docs/rack-file.md")))
        .results()
        .filter(block -> block.group(1).equals(language))
        .map(block -> block.group(2))
        .toList();
  }

  @Test
  void theFirstFileAppliesAndPrintsAsShown() throws IOException {
    String text = blocks("yaml").get(0);
    Path path = write("rack.yaml", text);
    write("shop-openapi.yaml", SPEC);
    write("tools/lookup_order.yaml", tool("lookup_order"));
    Map<String, String> variables = Map.of("SHOP_URL", "https://test.shop.example");

    RackFile file = RackFile.at(path).environment(variables::get).prune(true);
    RackChanges planned = file.plan(rack); // changes nothing
    RackChanges applied = file.apply(rack);

    assertThat(applied).isEqualTo(planned).hasToString(blocks("").get(0).strip());
    assertThat(rack.tools().get("shop_api_wipe").orElseThrow().toJson())
        .contains("https://test.shop.example/orders");
    write("rack.yaml", text.replace("[lookup_order]", "[lookup_ordr]"));
    assertThat(refusal(file.prune(false))).isEqualTo(blocks("").get(1).strip());
  }

  @Test
  void theServersMeetTheSchema() throws IOException {
    FilePart root =
        FileText.read(new FileLocation.OnDisk(write("rack.yaml", blocks("yaml").get(1))), true);

    assertThat(InputSchema.fromJson(RackFile.schema()).validate(root.value())).isEmpty();
    assertThat(root.get("mcpServers").items())
        .extracting(entry -> McpServer.fromJson(entry.value()).isCommand())
        .containsExactly(false, true);
  }

  @Test
  void aToolFileIsReadByItself() {
    Path toolPath = write("tools.yaml", tool("a") + tool("b"));

    rack.tools().registerAll(ToolFile.read(toolPath));

    assertThat(toolNames()).containsExactly("a", "b");
  }
}
