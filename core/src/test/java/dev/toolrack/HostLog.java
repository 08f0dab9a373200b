package dev.toolrack;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.logging.Level;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;

/** Collects what Toolrack writes to the host's log, at its most verbose, with stack traces. */
final class HostLog implements AutoCloseable {
  private final java.util.logging.Logger logger =
      java.util.logging.Logger.getLogger("dev.toolrack");
  private final Level level = logger.getLevel();
  private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
  private final StreamHandler handler = new StreamHandler(bytes, new SimpleFormatter());

  HostLog() {
    handler.setLevel(Level.ALL);
    logger.setLevel(Level.ALL);
    logger.setUseParentHandlers(false);
    logger.addHandler(handler);
  }

  String text() {
    handler.flush();
    return bytes.toString(Charset.defaultCharset());
  }

  @Override
  public void close() {
    logger.removeHandler(handler);
    logger.setUseParentHandlers(true);
    logger.setLevel(level);
  }
}
