package dev.toolrack.text;

import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/**
 * Writes to the host's log. Finding it searches the whole class path, so that waits for the first
 * line.
 */
public final class Warnings {
  private static final Logger LOG = System.getLogger("dev.toolrack");

  private Warnings() {}

  public static void log(String line) {
    LOG.log(Level.WARNING, line);
  }

  public static void log(String line, Throwable cause) {
    LOG.log(Level.WARNING, line, cause);
  }
}
