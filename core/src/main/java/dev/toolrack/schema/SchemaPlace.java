package dev.toolrack.schema;

import dev.toolrack.text.Text;
import org.jspecify.annotations.Nullable;

/** Where a subschema is in its document. Its text is made only for a message. */
record SchemaPlace(@Nullable SchemaPlace parent, String step) {
  static final SchemaPlace ROOT = new SchemaPlace(null, "");

  SchemaPlace at(String step) {
    return new SchemaPlace(this, step);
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
