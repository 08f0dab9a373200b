package dev.toolrack.json;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The names so far of the object that is open at each depth. The items of a list mostly repeat the
 * names of the one before, in order, and are then known to differ without a look-up.
 */
final class OpenNames {
  private final List<Level> levels = new ArrayList<>();

  private static final class Level {
    /** Names that all differ, of which the open object has had the first {@code count}. */
    final List<String> order = new ArrayList<>();

    final Set<String> all = new HashSet<>();
    int count;
  }

  void open(int depth) {
    while (levels.size() <= depth) {
      levels.add(new Level());
    }
    levels.get(depth).count = 0;
  }

  /** Returns false if the open object has had this name. */
  boolean add(int depth, String name) {
    Level level = levels.get(depth);
    int at = level.count++;
    if (at < level.order.size() && level.order.get(at).equals(name)) {
      return true;
    }
    while (level.order.size() > at) {
      level.all.remove(level.order.remove(level.order.size() - 1));
    }
    level.order.add(name);
    return level.all.add(name);
  }
}
