package dev.toolrack.rackfile;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.js.JavaScriptTarget;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ScriptsTest extends Checkout {
  @Test
  void aScriptsOwnDollarsStayInAFileAndInline() {
    JavaScriptTarget javascript = JavaScriptTarget.create();
    rack = open(javascript);
    environment.put("name", "mangled");
    write(
        "scripts/say-hello.js",
        "\uFEFFconst name = args.name;\r\nreturn `Hello ${name} $${args.name}`;");
    write(
        "scripts/say-hello.schema.json", "{\"type\": \"object\", \"properties\": {\"name\": {}}}");
    RackFile file =
        file("""
            x-code: &code |
              const name = 'Bo';
              return `${name} $${name} ${1 + 1}`;
            tools:
              - {name: inline, type: javascript, configuration: {javascript: {code: *code}}}
            scripts:
              - file: scripts/say-hello.js
              - file: scripts/say-hello.js
                name: other
                inputSchema: {type: object, properties: {who: {}}}
            """)
            .targets(javascript);

    file.apply(rack);

    assertThat(rack.view().call("say_hello", Map.of("name", "Ann")).text())
        .isEqualTo("\"Hello Ann $Ann\"");
    assertThat(rack.view().call("inline", "{}").text()).isEqualTo("\"Bo $Bo 2\"");
    assertThat(rack.tools().get("other").orElseThrow().inputSchema().parameters())
        .containsExactly("who");
    assertThat(file.apply(rack).changes()).isEmpty();

    write("scripts/say-hello.js", "return (;");
    assertThat(refusal(file)).startsWith("rack.yaml:7: ").contains("say_hello", "line 1");
  }
}
