package dev.toolrack.benchmarks;

import dev.toolrack.Tool;
import java.util.List;
import java.util.Map;

/**
 * A script that would harm a host, in each language.
 *
 * @param endless whether only the time limit can end it
 * @param python the body of {@code main}
 */
record HostileScript(String name, boolean endless, String javascript, String python) {
  static final List<HostileScript> ALL =
      List.of(
          new HostileScript("an endless loop", true, "for (;;) {}", "while True: pass"),
          new HostileScript(
              "a loop in finally",
              true,
              "try { for (;;) {} } finally { for (;;) {} }",
              "try:\n while True: pass\nfinally:\n while True: pass"),
          new HostileScript(
              "a loop in a getter",
              true,
              "return { get a() { for (;;) {} } };",
              "class A:\n @property\n def a(self):\n  while True: pass\nreturn A().a"),
          new HostileScript(
              "a loop while the result is written",
              true,
              "return { toJSON() { for (;;) {} } };",
              "class A(dict):\n def items(self):\n  while True: pass\nreturn A(a=1)"),
          new HostileScript(
              "a backtracking pattern",
              true,
              "return /^(a+)+\\1$/.test('a'.repeat(64) + '!');",
              "import re\nreturn bool(re.match(r'^(a+)+\\1$', 'a' * 64 + '!'))"),
          new HostileScript(
              "a flood of output",
              true,
              "for (;;) console.log('x'.repeat(1000));",
              "while True: print('x' * 1000)"),
          new HostileScript(
              "endless recursion",
              false,
              "const f = () => f() + 1; f();",
              "def f(): return f() + 1\nf()"),
          new HostileScript(
              "a promise that never settles",
              false,
              "await new Promise(() => {});",
              "class Never:\n def __await__(self): yield\nasync def f(): await Never()\nreturn f()"),
          new HostileScript(
              "a huge result", false, "return 'x'.repeat(9e6);", "return 'x' * 9000000"),
          new HostileScript(
              "a cyclic result",
              false,
              "const a = []; a.push(a); return a;",
              "a = []\na.append(a)\nreturn a"),
          new HostileScript(
              "a huge power", true, "return 7n ** 300000000n > 0n;", "return 7 ** 300000000 > 0"),
          new HostileScript(
              "array growth",
              false,
              "const a = []; for (;;) { try { a.push(new Array(1e5).fill(1.5)); } catch {} }",
              "a = []\nwhile True:\n try: a.append([1.5] * 100000)\n except MemoryError: pass"),
          new HostileScript(
              "string growth",
              false,
              "let s = 'x'; for (;;) s = (s + s).toUpperCase();",
              "s = 'x'\nwhile True: s = (s + s).upper()"),
          new HostileScript(
              "one huge allocation",
              false,
              "return new ArrayBuffer(1e9).byteLength;",
              "return len(bytearray(10 ** 9))"));

  /** The code first prints the time, which tells its own time from its wait for a worker. */
  Tool tool(String toolName, String language, long timeoutMs) {
    String code =
        language.equals("python")
            ? "import time\ndef main():\n print(int(time.time() * 1000), flush=True)\n"
                + python.indent(1)
            : "console.log(Date.now());\n" + javascript;
    return Tool.builder(toolName)
        .target(language, Map.of("code", code, "timeoutMs", timeoutMs))
        .build();
  }
}
