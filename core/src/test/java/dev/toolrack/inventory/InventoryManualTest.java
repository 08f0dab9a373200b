package dev.toolrack.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/inventory.md. */
class InventoryManualTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  @Test
  void aBuildNoticesANewTool(@TempDir Path folder) throws IOException {
    Path approved = folder.resolve("inventory.json");
    rack.tools().register(Tool.builder("lookup_order").build(), call -> ToolResult.of(null));
    rack.toolsets().add("support", "lookup_order");

    Inventory inventory = Inventory.of(rack.view("support"), "shop.example");
    Files.writeString(approved, inventory.toJson()); // or toMarkdown(), for a person

    assertUnchanged(approved);
    rack.tools().register(Tool.builder("refund").build(), call -> ToolResult.of(null));
    rack.toolsets().add("support", "refund");
    assertThatThrownBy(() -> assertUnchanged(approved))
        .hasMessageContaining("tool:shop.example/refund: version 1.0.0 was added");
  }

  private void assertUnchanged(Path approved) {
    Inventory now = Inventory.of(rack.view("support"), "shop.example");
    assertThat(now.changesSince(Inventory.read(approved))).isEmpty();
  }
}
