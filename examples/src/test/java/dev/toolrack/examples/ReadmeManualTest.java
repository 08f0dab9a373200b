package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.js.JavaScriptTarget;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ReadmeManualTest {
  @Test
  void firstSnippetPrintsWhatItsCommentsSay() {
    PrintStream original = System.out;
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    System.setOut(new PrintStream(output, true, UTF_8));
    try {
      snippet();
    } finally {
      System.setOut(original);
    }

    assertThat(output.toString(UTF_8).lines()).containsExactly("859", "INVALID_ARGUMENTS");
  }

  private static void snippet() {
    String definition =
        """
        {"name": "shipping", "description": "Returns a parcel's postage in cents.",
         "inputSchema": {"type": "object", "properties": {"kg": {"type": "number"}}, "required": ["kg"]},
         "type": "javascript", "configuration": {"javascript": {"code": "return 499 + args.kg * 120;"}}}
        """;
    try (Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build()) {
      rack.tools().register(Tool.fromJson(definition));
      ToolView view = rack.view(); // view.list() is what you offer the model
      System.out.println(view.call("shipping", "{\"kg\": 3}").text()); // 859
      System.out.println(view.call("shipping", "{}").verdict()); // INVALID_ARGUMENTS
    }
  }
}
