package dev.toolrack.python;

import static dev.toolrack.python.PythonRack.run;
import static dev.toolrack.python.PythonRack.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.toolrack.DefinitionException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class PythonScriptTest {
  @Test
  void argumentsAreKeywordsAndKeepEveryDigitAndCharacter() {
    String arguments = "{\"n\":123456789012345678901234567890,\"s\":\"é😀\\u0000\\n\\\" \\ud800\"}";
    ToolResult result = run("async def main(s, n): return {'n': n, 's': s}", arguments);
    assertThat(Json.parse(text(result, Verdict.OK))).isEqualTo(Json.parse(arguments));
  }

  @Test
  void standardLibraryWorks() {
    ToolResult result =
        run(
            """
            import datetime, decimal, json, math, re
            return [json.loads('[1]'), math.sqrt(2.25), re.findall('[0-9]+', 'A-17'),
                    datetime.date(2024, 2, 28) + datetime.timedelta(1),
                    decimal.Decimal('0.12345678901234567890123') * 2]
            """);
    assertThat(result.text())
        .isEqualTo("[[1],1.5,[\"17\"],\"2024-02-29\",0.24691357802469135780246]");
  }

  @Test
  void tuplesEnumsAndDataclassesHaveAJsonForm() {
    ToolResult result =
        run(
            """
      import dataclasses, enum
      Zone = enum.Enum('Zone', {'HOME': 'home'})
      return dataclasses.make_dataclass('Parcel', ['size', 'zone'])((1, 2), Zone.HOME)
      """);
    assertThat(result.text()).isEqualTo("{\"size\":[1,2],\"zone\":\"home\"}");
  }

  @Test
  void errorCarriesTheAuthorsLine() {
    ToolResult result = run("def f():\n    raise ValueError('too heavy')\nf()");
    assertThat(text(result, Verdict.FAILED))
        .isEqualTo("The script failed on line 3: ValueError: too heavy");
  }

  @Test
  void codeThatCannotRunIsRefusedAtRegistration() {
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> run("x = 1\nreturn ]"))
        .withMessageContaining("syntax error on line 3");
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> run("x = 1\n  y = 2\nreturn y"))
        .withMessageContaining("syntax error on line 3: unexpected indent");
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> run("def mian(): pass", "{}"))
        .withMessageContaining("does not define main");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"return {1} | holds a set", "return [float('nan')] | not JSON compliant"})
  void resultThatJsonCannotHoldFails(String body, String reason) {
    assertThat(text(run(body), Verdict.FAILED)).contains(reason);
  }

  @Test
  void outputReachesTheAuthorAndCannotCorruptTheChannel() {
    ToolResult result = run("import os\nos.write(1, b'd\\x7f')\nprint('é')\nreturn 1");
    assertThat(result.text()).isEqualTo("1");
    assertThat(result.diagnostics()).isEqualTo("d\u007fé");
  }

  @Test
  void nothingSurvivesFromOneCallToTheNext() {
    String body =
        """
        import builtins, decimal, math, os, time
        seen = [hasattr(builtins, 'leak'), hasattr(math, 'leak'), decimal.getcontext().prec,
                os.environ.get('TZ'), time.localtime(0).tm_hour]
        builtins.leak = math.leak = decimal.getcontext().prec = 3
        os.environ['TZ'] = 'Asia/Tokyo'
        time.tzset()
        return seen
        """;
    for (int call = 0; call < 2; call++) {
      assertThat(run(body).text()).isEqualTo("[false,false,28,null,0]");
    }
  }

  @Test
  void filesCanBeNeitherReadNorWritten(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("private"), "kept");
    String code = "import os\ndef main(path, mode): open(path or os.__file__, mode)";
    for (List<String> attempt :
        List.of(List.of(file.toString(), "r"), List.of(file.toString(), "w"), List.of("", "a"))) {
      String arguments = Json.write(Map.of("path", attempt.get(0), "mode", attempt.get(1)));
      assertThat(text(run(code, arguments), Verdict.FAILED)).contains("PermissionError");
    }
    assertThat(file).hasContent("kept");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "import _socket; _socket.socket() | not available in the sandbox",
        "import _thread; _thread.start_new_thread(print, ()) | not available in the sandbox",
        "import _signal; _signal.alarm(1) | not available in the sandbox",
        "import java; java.type('java.lang.System') | not allowed",
        "import zoneinfo; zoneinfo._ask.getClass() | AttributeError",
        "import os; os.environ['PATH'] | KeyError"
      })
  void wayOutIsClosed(String body, String reason) {
    assertThat(text(run(body), Verdict.FAILED)).contains(reason);
  }
}
