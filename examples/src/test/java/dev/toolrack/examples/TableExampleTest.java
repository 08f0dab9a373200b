package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class TableExampleTest {
  @Test
  void printsTheRowOrSaysThatThereIsNone() {
    ByteArrayOutputStream output = new ByteArrayOutputStream();

    TableExample.run(new PrintStream(output, true, UTF_8));

    assertThat(output.toString(UTF_8).lines())
        .containsExactly("OK: {\"days\":30}", "FAILED: There is no row for that category.");
  }

  @Test
  void misspeltKeyIsRefusedWithToolFieldAndFix() {
    assertThatThrownBy(() -> new TableTarget().bind(table("{\"key\":\"categroy\",\"rows\":{}}")))
        .isInstanceOf(DefinitionException.class)
        .hasMessage(
            "tool \"policy\": configuration.table.key must name a parameter. Did you mean category?");
  }

  @Test
  void rowsThatAreNoObjectAreRefused() {
    assertThatThrownBy(() -> new TableTarget().bind(table("{\"key\":\"category\",\"rows\":[]}")))
        .hasMessage("tool \"policy\": configuration.table.rows must be an object of rows by key.");
  }

  private static Tool table(String configuration) {
    return Tool.builder("policy")
        .inputSchema(InputSchema.fromJson("{\"type\":\"object\",\"properties\":{\"category\":{}}}"))
        .target("table", configuration)
        .build();
  }
}
