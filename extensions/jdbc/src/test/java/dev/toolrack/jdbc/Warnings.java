package dev.toolrack.jdbc;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;

/** Collects what the store tells the host's log, until it is closed. */
final class Warnings implements AutoCloseable {
  final List<String> lines = new CopyOnWriteArrayList<>();
  private final Logger logger = Logger.getLogger("dev.toolrack");

  Warnings() {
    logger.setFilter(record -> !lines.add(record.getMessage()));
  }

  @Override
  public void close() {
    logger.setFilter(null);
  }
}
