package dev.toolrack.mcp;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The messages that wait for one client. Notifications cannot pile up in it, however long the
 * client stops reading. Not thread-safe.
 */
final class Backlog {
  /** A message, and what to run once it is written or lost. */
  record Entry(String message, Runnable settled) {}

  /** Progress messages can be long, so their number alone does not bound them. */
  private static final int HINT_CHARS_PER_ENTRY = 256;

  private final int capacity;
  private long hintChars;
  private List<Entry> entries = new ArrayList<>();
  private final Set<String> announced = new HashSet<>();

  Backlog(int capacity) {
    this.capacity = capacity;
  }

  void hint(String notification) {
    if (!isFull() && hintChars < (long) capacity * HINT_CHARS_PER_ENTRY) {
      hintChars += notification.length();
      add(notification, () -> {});
    }
  }

  void announce(String notification) {
    if (announced.add(notification)) {
      add(notification, () -> {});
    }
  }

  void add(String message, Runnable settled) {
    entries.add(new Entry(message, settled));
  }

  boolean isEmpty() {
    return entries.isEmpty();
  }

  boolean isFull() {
    return entries.size() >= capacity;
  }

  List<Entry> takeAll() {
    List<Entry> taken = entries;
    entries = new ArrayList<>();
    announced.clear();
    hintChars = 0;
    return taken;
  }
}
