package dev.toolrack.schema;

import dev.toolrack.text.Text;
import org.jspecify.annotations.Nullable;

/** Where a subschema is in its document. Its text is made only for a message. */
record Place(@Nullable Place parent, String step) {
  static final Place ROOT = new Place(null, "");

  Place at(String step) {
    return new Place(this, step);
  }

  SchemaException refuse(String keyword, String problem) {
    return new SchemaException("has " + keyword + " at " + at(keyword) + ", which " + problem);
  }

  @Override
  public String toString() {
    return parent == null
        ? "#"
        : parent + "/" + Text.printable(step.replace("~", "~0").replace("/", "~1"));
  }
}
