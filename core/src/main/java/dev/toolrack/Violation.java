package dev.toolrack;

import dev.toolrack.schema.Fault;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One way in which a value fails its schema. It never quotes the value. Immutable. */
public final class Violation {
  private final String path;
  private final String message;

  Violation(String path, String message) {
    this.path = path;
    this.message = message;
  }

  /** Returns where the fault is, such as {@code items[2].sku}; empty for the whole value. */
  public String path() {
    return path;
  }

  /** Returns what is expected there, such as {@code must be an integer}. */
  public String message() {
    return message;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Violation that
        && path.equals(that.path)
        && message.equals(that.message);
  }

  @Override
  public int hashCode() {
    return Objects.hash(path, message);
  }

  /** Returns the path and the message as one line. */
  @Override
  public String toString() {
    return new Fault(path, message).toString();
  }
}
