package dev.toolrack.catalog;

import dev.toolrack.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * A stored entry that this version does not understand. It is left out and left alone, since the
 * unknown part may be a guard.
 *
 * @param connector the connector that it belongs to, if it is a tool
 */
record UnreadableEntry(String kind, String name, @Nullable String connector, String reason) {
  static String key(String kind, String name) {
    return kind + "/" + name;
  }

  String warning() {
    return Text.subject(kind, name)
        + "is left out, because this version of Toolrack cannot read it: "
        + reason;
  }
}
