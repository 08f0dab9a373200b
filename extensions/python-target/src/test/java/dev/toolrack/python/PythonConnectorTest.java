package dev.toolrack.python;

import static dev.toolrack.python.PythonRack.toolOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.toolrack.DefinitionException;
import dev.toolrack.Tool;
import dev.toolrack.json.Json;
import dev.toolrack.script.ScriptSource;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class PythonConnectorTest {
  @Test
  void hintsAndDefaultsBecomeTheSchema() {
    Tool tool =
        toolOf(
            """
            from typing import Annotated, Literal, NotRequired, TypedDict
            class Item(TypedDict):
                sku: str
                count: NotRequired[int]
            def main(items: list[Item], note: Annotated[str | None, 'A note'] = None, *,
                     zone: Literal['home', 'abroad'] = 'home', rates: dict[str, float] = {}, extra=1):
                pass
            """);
    assertThat(Json.parse(tool.inputSchema().toJson()))
        .isEqualTo(
            Json.parse(
                """
                {"type": "object", "required": ["items"], "additionalProperties": false,
                 "properties": {
                  "items": {"type": "array", "items": {"type": "object", "required": ["sku"],
                    "properties": {"sku": {"type": "string"}, "count": {"type": "integer"}}}},
                  "note": {"type": ["string", "null"], "description": "A note", "default": null},
                  "zone": {"type": "string", "enum": ["home", "abroad"], "default": "home"},
                  "rates": {"type": "object", "additionalProperties": {"type": "number"}, "default": {}},
                  "extra": {"default": 1}}}
                """));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Args:\n    n (int): How\n        many\n\nReturns:\n    n: Twice that",
        "Args:\n\u00a0\u00a0n\u00a0(int):\u00a0How\u00a0many",
        "Parameters\n----------\nn : int\n    How many\n\nReturns\n-------\nint",
        ":param int n: How\n    many\n:returns: Twice that"
      })
  void eachDocstringStyleDescribesTheParameters(String section) {
    Tool tool =
        toolOf("def main(n):\n" + ("'''Doubles\na number.\n\n" + section + "\n'''").indent(4));
    assertThat(tool.description()).isEqualTo("Doubles a number.");
    assertThat(Json.parse(tool.inputSchema().toJson()).at("/properties/n/description").asText())
        .isEqualTo("How many");
  }

  @Test
  void fileDocstringAndFurtherKeywordsCount() {
    Tool tool = toolOf("'''Echoes.'''\ndef main(**rest): return rest");
    assertThat(tool.description()).isEqualTo("Echoes.");
    assertThat(tool.inputSchema().validate(Map.of("any", 1))).isEmpty();
  }

  @Test
  void bareTextAsWindowsSavesItRegistersAndRuns() {
    String code = "\uFEFFdef main(n):\r\n\treturn n * 2\r\nif __name__ == '__main__':\r\n\t1 / 0";
    PythonRack.RACK
        .connectors()
        .register(PythonRack.TARGET.connector(ScriptSource.of("two-times.py", code)));
    assertThat(PythonRack.RACK.view().call("two_times", "{\"n\":21}").text()).isEqualTo("42");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "def main(tags: set[str]): pass | line 1: tags cannot be a set",
        "def main(a, /): pass | Remove the /",
        "def main(args): pass | Write main(**args)",
        "main = open('pom.xml') | line 1: PermissionError",
        "main = 1 | does not define main"
      })
  void fileThatCannotBeDescribedIsRefusedByName(String code, String reason) {
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> toolOf(code))
        .withMessageContainingAll("tool.py", reason);
  }
}
