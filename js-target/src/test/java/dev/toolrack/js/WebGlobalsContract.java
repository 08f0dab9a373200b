package dev.toolrack.js;

import static dev.toolrack.js.ScriptRack.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The globals that browsers and Node share, in workers and in process. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class WebGlobalsContract {
  private ScriptRack rack;

  abstract JavaScriptTarget.Builder target();

  @BeforeAll
  void open() {
    rack = new ScriptRack(target());
  }

  @AfterAll
  void close() {
    rack.close();
  }

  @Test
  void scriptHasBtoaAndUrl() {
    assertThat(rack.answer("return [btoa('hi'), new URL('../b?q=a b', 'https://a.example/x/y')];"))
        .isEqualTo("[\"aGk=\",\"https://a.example/b?q=a%20b\"]");
  }

  static Stream<Arguments> resultsInNode() {
    return Arrays.stream(Resources.text("web-globals.txt").split("\\R\\R"))
        .skip(1)
        .map(entry -> Arguments.of(entry.lines().toArray()));
  }

  @ParameterizedTest
  @MethodSource("resultsInNode")
  void resultIsThatOfNode(String code, String expected) {
    String script =
        "try { return await (async () => " + code + ")(); } catch (e) { return e.name; }";
    assertThat(Json.parse(rack.answer(script))).as(code).isEqualTo(Json.parse(expected));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "const URL = 1, crypto = 2; return URL + crypto;",
        "let btoa = 1; var TextEncoder = 2; return btoa + TextEncoder;",
        "function URL() { return 3; } return URL();",
        "URL = 1; crypto = 2; return URL + crypto;",
        "'use strict'; globalThis.URL = 3; new URLSearchParams('a'); return URL;",
        "URLSearchParams = 2; return new URL('a:?b').searchParams.size + URLSearchParams;",
        "DOMException = 3; try { atob('*'); } catch { return DOMException; }"
      })
  void scriptMayHaveItsOwnOfTheSameName(String code) {
    assertThat(rack.answer(code)).isEqualTo("3");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "globalThis[args.name]",
        "this[args.name]",
        "eval(args.name)",
        "Function('return ' + args.name)()",
        "(() => {}).constructor('return ' + args.name)()"
      })
  void globalIsFoundWithoutItsNameInTheCode(String expression) {
    assertThat(rack.answer("return " + expression + "('hi');", "{\"name\":\"btoa\"}"))
        .isEqualTo("\"aGk=\"");
  }

  @Test
  void changesToTheGlobalsDoNotSurviveTheCall() {
    String name =
        rack.register(
            """
            const shared = [URL.prototype, structuredClone, crypto.subtle, btoa, TextEncoder];
            return shared.filter(each => { const seen = each.leak; each.leak = 1; return seen; });
            """);
    for (int call = 0; call < 2; call++) {
      assertThat(rack.call(name, "{}").text()).isEqualTo("[]");
    }
  }

  @Test
  void loadingAddsNoOtherGlobal() {
    String code =
        """
        const before = Reflect.ownKeys(globalThis);
        structuredClone(new URL('a:b').href, crypto);
        return Reflect.ownKeys(globalThis).filter(name => !before.includes(name));
        """;
    assertThat(rack.answer(code)).isEqualTo("[]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "new URL('nope') | on line 2: TypeError: Invalid",
        "btoa('€') | on line 2: InvalidCharacterError",
        "structuredClone(() => {}) | on line 2: DataCloneError",
        "queueMicrotask(() => { throw new Error('late'); }) | late",
        "return crypto.subtle.digest('SHA-1', new Uint8Array(1)) | the result is an ArrayBuffer",
        "return new URLSearchParams('a=1').entries() | the result is an iterator",
        "return new Map([[1, 2]]).keys() | the result is an iterator",
        "return [/a/] | is a RegExp",
        "return { query: new URLSearchParams('a=1') } | \"query\" in the result is a URLSearchParams"
      })
  void mistakeIsReported(String code, String message) {
    assertThat(rack.failure("\n" + code)).contains(message);
  }

  @Test
  void endlessRecursionThroughTheGlobalsIsTheScriptsFailure() {
    assertThat(rack.failure("(function f() { btoa('a'); f(); })();"))
        .startsWith("The script failed");
    assertThat(rack.answer("return btoa('a');")).isEqualTo("\"YQ==\"");
  }

  @Test
  void timeLimitHoldsInsideTheGlobals() {
    String code =
        "const b = new ArrayBuffer(1e6); for (;;) await crypto.subtle.digest('SHA-1', b);";
    String name = rack.register(script -> script.put("code", code).put("timeoutMs", 100));
    assertThat(text(rack.call(name, "{}"), Verdict.TIMEOUT)).contains("100 ms");
  }
}
