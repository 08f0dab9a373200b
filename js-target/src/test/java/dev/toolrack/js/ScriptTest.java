package dev.toolrack.js;

import static dev.toolrack.js.ScriptRack.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScriptTest {
  @AutoClose private static final ScriptRack RACK = new ScriptRack();

  @Test
  void inputIsBothArgsAndParams() {
    assertThat(RACK.answer("return [args.a + params.b, args === params];", "{\"a\":2,\"b\":3}"))
        .isEqualTo("[5,true]");
  }

  @Test
  void scriptMayDeclareItsOwnParams() {
    assertThat(RACK.answer("const params = [args.a]; return params;", "{\"a\":2}"))
        .isEqualTo("[2]");
  }

  @Test
  void scriptMayAwait() {
    assertThat(RACK.answer("return await Promise.all([1, 2].map(async n => n * 2)); // doubled"))
        .isEqualTo("[2,4]");
  }

  @Test
  void returningNothingGivesNull() {
    assertThat(RACK.answer("args.a = 1;")).isEqualTo("null");
  }

  @Test
  void anyTextSurvivesTheRoundTrip() {
    String arguments = "{\"s\":\"é😀\\u0000\\n\\\"\\\\ \\u2028 \\ud800 ${x}\",\"__proto__\":1}";
    assertThat(Json.parse(RACK.answer("return args;", arguments))).isEqualTo(Json.parse(arguments));
  }

  @Test
  void megabytesPassInBothDirections() {
    String quoted = '"' + "x".repeat(3_000_000) + '"';
    assertThat(RACK.answer("return args.s;", "{\"s\":" + quoted + "}")).isEqualTo(quoted);
  }

  @ParameterizedTest
  @CsvSource({
    "9007199254740991, number, 9007199254740991",
    "9007199254740992, bigint, 9007199254740992",
    "-9007199254740993, bigint, -9007199254740993",
    "9007199254740993.00, bigint, 9007199254740993",
    "123456789012345678901234567890, bigint, 123456789012345678901234567890",
    "1.2345678901234567891e22, bigint, 12345678901234567891000",
    "6.02e23, number, 6.02e23",
    "1e20, number, 100000000000000000000",
    "19.99, number, 19.99"
  })
  void integersKeepEveryDigit(String sent, String type, String returned) {
    assertThat(Json.parse(RACK.answer("return [typeof args.n, args.n];", "{\"n\":" + sent + "}")))
        .isEqualTo(Json.parse("[\"" + type + "\"," + returned + "]"));
  }

  @Test
  void largeIntegerIsNeverRoundedByAccident() {
    ToolResult mixed = RACK.run("return args.n + 1;", "{\"n\":9007199254740993}");
    assertThat(text(mixed, Verdict.FAILED)).contains("TypeError", "BigInt");
    ToolResult vast = RACK.run("return args.n;", "{\"n\":1e400}");
    assertThat(text(vast, Verdict.FAILED)).contains("too large", "1E+400");
  }

  @Test
  void digitsInsideStringsStayText() {
    String arguments =
        "{\"9007199254740993\":\"%s 9007199254740993 1e400\",\"n\":[9007199254740993]}"
            .formatted("\\\"".repeat(100_000));
    assertThat(RACK.answer("return args;", arguments)).isEqualTo(arguments);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "return 0 / 0 | the result is NaN",
        "return { rate: 1 / 0 } | \"rate\" in the result is Infinity",
        "return { seen: new Set([1]) } | \"seen\" in the result is a Set",
        "return new Map() | the result is a Map",
        "return [Promise.resolve(1)] | a Promise that was not awaited",
        "const o = {}; o.o = o; return o | circular"
      })
  void resultThatJsonCannotHoldFails(String code, String message) {
    assertThat(RACK.failure(code)).contains(message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n"})
  void errorCarriesTheAuthorsLine(String lineEnd) {
    String code = "function f() {\n  throw new RangeError('too heavy');\n}\nawait 1;\nf();";
    assertThat(RACK.failure(code.replace("\n", lineEnd)))
        .isEqualTo("The script failed on line 2: RangeError: too heavy");
  }

  @Test
  void errorInsideABuiltInCarriesTheLineThatCalledIt() {
    assertThat(RACK.failure("\n\nJSON.parse('{');")).contains("on line 3: SyntaxError");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      value = {
        "throw 'no stock' | no stock",
        "throw { code: 7 } | {\"code\":7}",
        "throw undefined | undefined",
        "await Promise.reject(null) | null",
        "throw Object.assign(new Error(), { toString: 1 }) | the script threw a value that cannot"
      })
  void anyThrownValueIsDescribed(String code, String description) {
    assertThat(RACK.failure(code)).startsWith("The script failed: " + description);
  }

  @Test
  void errorMessageIsBounded() {
    assertThat(RACK.failure("throw new Error('x'.repeat(1e6));")).hasSizeBetween(8000, 8200);
  }

  @Test
  void consoleReachesTheAuthorAndNotTheModel() {
    ToolResult result = RACK.run("console.log('é', { a: [1n] }); console.error(null); return 1;");
    assertThat(result.text()).isEqualTo("1");
    assertThat(result.diagnostics().lines()).containsExactly("é {\"a\":[\"1n\"]}", "null");
  }

  @Test
  void floodOfOutputIsCutAndLeavesTheResultIntact() {
    ToolResult result =
        RACK.run("for (let i = 0; i < 2000; i++) console.log('d\\0'.repeat(500)); return 1;");
    assertThat(text(result, Verdict.OK)).isEqualTo("1");
    assertThat(result.diagnostics()).hasSizeBetween(8000, 8200);
  }

  @Test
  void nothingSurvivesFromOneCallToTheNext() {
    String name =
        RACK.register(
            """
            const seen = [typeof leaked, typeof [].leaked, RegExp.$1];
            leaked = Array.prototype.leaked = /(.+)/.exec('card 4111');
            return seen;
            """);
    for (int call = 0; call < 2; call++) {
      assertThat(RACK.call(name, "{}").text()).isEqualTo("[\"undefined\",\"undefined\",\"\"]");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Java",
        "Packages",
        "java",
        "Polyglot",
        "Graal",
        "load",
        "loadWithNewGlobal",
        "print",
        "read",
        "quit",
        "process",
        "require",
        "fetch",
        "SharedArrayBuffer",
        "Atomics"
      })
  void wayOutIsNotDefined(String global) {
    assertThat(RACK.answer("return typeof " + global)).isEqualTo("\"undefined\"");
  }

  @Test
  void modulesCannotBeImported() {
    assertThat(RACK.failure("return await import('./pom.xml');")).contains("not allowed");
  }

  @Test
  void datesAndNumbersDoNotDependOnTheHost() {
    assertThat(RACK.answer("return [new Date(0).getTimezoneOffset(), 1234.5.toLocaleString()];"))
        .isEqualTo("[0,\"1,234.5\"]");
  }
}
