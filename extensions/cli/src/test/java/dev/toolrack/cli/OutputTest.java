package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.json.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class OutputTest extends InProcess {
  private static final String HOSTILE = "a\033]0;x\007\u009b2J\u202e\u007f\rb\udb40\udc41";

  @AutoClose final Shop shop = new Shop();

  @Test
  void noTextFromOutsideSteersTheTerminal() throws Exception {
    add(shop.lookup("lookup", HOSTILE), shop.getter("text")).ok();
    run("toolsets", "add", "s", "lookup").ok();
    List<Ran> all =
        List.of(
            run("tools"),
            run("tools", "get", "lookup"),
            run("tools", "get", HOSTILE),
            run(HOSTILE),
            run("tools", "run", HOSTILE),
            run("tools", "logs"),
            run("tools", "export", "--format", "anthropic"),
            run("toolsets", "override", "s", "lookup", "--description", HOSTILE),
            run("toolsets"),
            run("tools", "--json"));
    for (Ran ran : all) {
      assertThat(ran.out() + ran.err())
          .contains("\\u")
          .doesNotContainPattern("[\\p{Cc}\\p{Cf}&&[^\n]]");
    }
    assertThat(run("tools", "--json").json().at("/0/description").asText()).isEqualTo(HOSTILE);
    assertThat(run("tools", "run", "text").ok()).isEqualTo("a\\u001b[2Jb\r\nc\\u000dd\n");
  }

  @Test
  void tableFitsATerminalAndIsWholeInAPipe() throws Exception {
    add(shop.lookup("lookup", "注文を探して、その状態と品目を返します\nSecond line")).ok();
    assertThat(run("tools").ok()).endsWith("lookup  enabled  -          注文を探して、その状態と品目を返します\n");
    terminal = new Terminal(true, true, false, 44, null);
    assertThat(run("tools").ok())
        .isEqualTo(
            "NAME    STATUS   CONNECTOR  DESCRIPTION\nlookup  enabled  -          注文を探して...\n");
    terminal = new Terminal(true, true, false, 4, null);
    assertThat(run("tools").ok()).isEqualTo("NAME\nlookup\n");
  }

  @Test
  void colourIsOnlyForATerminalThatWantsIt() throws Exception {
    add(shop.getter("logo")).ok();
    environment.put("TERM", "xterm");
    assertThat(run("tools").ok() + run("--help").ok()).doesNotContain("\033");
    terminal = new Terminal(true, true, false, 80, null);
    assertThat(run("tools").ok()).contains("\033[32menabled\033[0m");
    assertThat(run("tools", "--json").ok()).doesNotContain("\033");
    environment.put("NO_COLOR", "1");
    assertThat(run("tools").ok()).doesNotContain("\033");
  }

  @Test
  void closedPipeIsQuietAndAFullDiskIsNot() {
    assertThat(pipe(new byte[0], failing("Broken pipe"), "inventory", "schema"))
        .isEqualTo(new Ran(0, "", ""));
    assertThat(pipe(new byte[0], failing("No space left on device"), "tools", "--json").failed(1))
        .isEqualTo("cannot write the output: No space left on device.");
  }

  private static OutputStream failing(String reason) {
    return new OutputStream() {
      @Override
      public void write(int b) throws IOException {
        throw new IOException(reason);
      }
    };
  }

  @Test
  void progressShowsOnATerminalAndIsErased() throws Exception {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Shell shell =
        new Shell(
            Map.of("TERM", "xterm"),
            InputStream.nullInputStream(),
            OutputStream.nullOutputStream(),
            new PrintStream(err, true, UTF_8),
            new Terminal(false, false, true, 80, null));
    try (ProgressLine progress = ProgressLine.start(shell, "Reading")) {
      progress.next("Storing");
      while (!err.toString(UTF_8).contains("Storing")) {
        Thread.sleep(20);
      }
    }
    assertThat(err.toString(UTF_8)).containsPattern("Storing \\(\\d+ s\\)").endsWith("\r\033[K");
  }

  @Test
  void warningIsOneLineWithoutATrace() {
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    LogRecord record =
        new LogRecord(Level.WARNING, "It failed\nCause: [REDACTED]\n\tat a.B.c(B.java:1)");
    record.setThrown(new IOException("gone\033"));
    new LogLines(new PrintStream(err, true, UTF_8)).publish(record);
    assertThat(err.toString(UTF_8))
        .isEqualToIgnoringNewLines(
            "toolrack: It failed Cause: [REDACTED]: java.io.IOException: gone\\u001b");
  }

  @Test
  void indentedJsonKeepsEveryDigit() {
    assertThat(IndentedJson.write(Json.parse("{\"a\":[0.00000010,9007199254740993,{}],\"b\":[]}")))
        .isEqualTo(
            "{\n  \"a\": [\n    0.00000010,\n    9007199254740993,\n    {}\n  ],\n  \"b\": []\n}");
  }
}
