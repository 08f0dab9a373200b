package dev.toolrack.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Caller;
import dev.toolrack.ToolException;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.model.ToolContext;
import org.springframework.ai.tool.annotation.Tool;
import org.springframework.ai.tool.annotation.ToolParam;

class ExistingToolsManualTest {
  static class Orders {
    @Tool(description = "Finds an order")
    List<Object> lookup(int id, @ToolParam(required = false) String note, ToolContext context) {
      return List.of("" + id, context.getContext().get("tenant"), "sk-4f9c2b7e81d6");
    }

    @Tool(description = "Waits")
    CompletableFuture<String> later() {
      return CompletableFuture.supplyAsync(() -> "done");
    }

    @Tool(description = "Refuses")
    void refuse() {
      throw new ToolException(Verdict.DENIED, "No.");
    }
  }

  @AutoClose final Toolrack rack = Toolrack.builder().build();

  @Test
  void anExistingToolGainsValidationRedactionAndTheLog() {
    rack.secrets().put("key", "sk-4f9c2b7e81d6");

    SpringAiTools.registerMethods(rack, new Orders());

    ToolView view = rack.view().as(Caller.of("ann").with("tenant", "acme"));
    assertThat(view.get("lookup").orElseThrow().description()).isEqualTo("Finds an order");
    assertThat(view.get("lookup").orElseThrow().inputSchema().parameters())
        .containsExactly("id", "note");
    assertThat(view.call("lookup", "{\"id\":7}").text())
        .isEqualTo("[\"7\",\"acme\",\"[REDACTED]\"]");
    assertThat(view.call("lookup", "{\"id\":\"x\"}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(view.call("lookup", "{\"id\":7,\"force\":true}").verdict())
        .isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(view.call("later", "{}").text()).isEqualTo("done");
    assertThat(view.call("refuse", "{}")).hasToString("DENIED: No.");
    assertThat(rack.executions().list()).hasSize(5);
  }

  @Test
  void anObjectWithoutToolsIsRefused() {
    assertThatThrownBy(() -> SpringAiTools.registerMethods(rack, "text"))
        .hasMessageContaining("no method");
  }
}
