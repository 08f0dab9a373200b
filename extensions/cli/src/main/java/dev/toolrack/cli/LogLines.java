package dev.toolrack.cli;

import java.io.PrintStream;
import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.stream.Collectors;

/** Prints each warning of Toolrack or a library as one line, without its stack trace. */
final class LogLines extends Handler {
  private final PrintStream err;

  LogLines(PrintStream err) {
    this.err = err;
  }

  static void install(PrintStream err) {
    LogManager.getLogManager().reset();
    Logger root = Logger.getLogger("");
    root.setLevel(Level.WARNING);
    root.addHandler(new LogLines(err));
  }

  private static boolean isUnwanted(LogRecord record) {
    // PostgreSQL's driver quotes a URL that it cannot parse, password and all. SQLite's tidies the
    // temporary folder, and complains if another process was quicker.
    return String.valueOf(record.getLoggerName()).startsWith("org.postgresql")
        || String.valueOf(record.getMessage()).startsWith("Failed to delete old native lib");
  }

  @Override
  public void publish(LogRecord record) {
    if (isUnwanted(record)) {
      return;
    }
    // A trace that had to be redacted comes as text. Its frames are the lines that are indented.
    String message =
        String.valueOf(new SimpleFormatter().formatMessage(record))
            .lines()
            .filter(line -> !line.startsWith("\t"))
            .collect(Collectors.joining(" "));
    Throwable cause = record.getThrown();
    err.println("toolrack: " + Printable.line(cause == null ? message : message + ": " + cause));
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
