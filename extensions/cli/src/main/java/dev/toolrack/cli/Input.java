package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads what a command takes from a prompt or standard input. */
final class Input {
  private static final int MAX_SECRET_KIBIBYTES = 64;

  private Input() {}

  /** Returns a value that must not show on the screen, without the line break that ends it. */
  static String secret(Shell shell, String prompt) {
    if (!shell.terminal().in()) {
      String text = text(shell, MAX_SECRET_KIBIBYTES);
      int end = text.length();
      while (end > 0 && "\r\n".indexOf(text.charAt(end - 1)) >= 0) {
        end--;
      }
      return text.substring(0, end);
    }
    Console console = shell.terminal().console();
    if (console == null) {
      throw new CommandException(
          "cannot hide what you type while the output is redirected. Pipe the value in.");
    }
    char[] typed = console.readPassword("%s: ", Printable.line(prompt));
    return typed == null ? "" : new String(typed);
  }

  /** Returns whether something was piped in, without waiting for it. */
  static boolean isWaiting(Shell shell) {
    try {
      return !shell.terminal().in() && shell.in().available() > 0;
    } catch (IOException closed) {
      return false;
    }
  }

  /** Returns all of standard input, without a byte-order mark. */
  static String text(Shell shell, int maxKibibytes) {
    String notUtf8 = "standard input is not UTF-8 text. Save it with the encoding UTF-8.";
    try {
      byte[] bytes = shell.in().readNBytes(maxKibibytes * 1024 + 1);
      if (bytes.length > maxKibibytes * 1024) {
        throw new CommandException(
            "standard input is longer than the limit of " + maxKibibytes + " KiB.");
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // UTF-16 without a byte-order mark is valid UTF-8 that is half NULs.
      if (text.indexOf(0) >= 0) {
        throw new CommandException(notUtf8);
      }
      return text.replaceFirst("^\uFEFF+", "");
    } catch (CharacterCodingException e) {
      throw new CommandException(notUtf8);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read standard input: " + e, e);
    }
  }
}
