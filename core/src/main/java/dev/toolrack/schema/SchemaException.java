package dev.toolrack.schema;

/** A schema that cannot be used. The message goes on from the schema's name: "is not ...". */
public final class SchemaException extends IllegalArgumentException {
  public SchemaException(String message) {
    super(message);
  }
}
