package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Which of the standard streams lead to a terminal, and its width. */
record Terminal(boolean in, boolean out, boolean err, int columns, @Nullable Console console) {
  private static final int USUAL_COLUMNS = 80;

  /** The Unix launcher tells of each stream. Java itself knows only if both in and out are one. */
  @SuppressWarnings("SystemConsoleNull") // With the launchers' jdk.console, null means no terminal.
  static Terminal ofThisProcess() {
    Console console = System.console();
    int columns = Integer.getInteger("toolrack.terminal.columns", 0);
    return new Terminal(
        console != null || Boolean.getBoolean("toolrack.terminal.in"),
        console != null || Boolean.getBoolean("toolrack.terminal.out"),
        Boolean.getBoolean("toolrack.terminal.err"),
        columns > 0 ? columns : USUAL_COLUMNS,
        console);
  }

  /** Files and pipes get UTF-8, and a console what it can show. */
  Charset charset() {
    return console == null ? UTF_8 : console.charset();
  }
}
