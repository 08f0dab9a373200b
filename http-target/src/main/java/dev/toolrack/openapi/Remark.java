package dev.toolrack.openapi;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Something about one operation that an import could not carry over. Immutable. */
public final class Remark {
  private final String operation;
  private final String reason;

  Remark(String operation, String reason) {
    this.operation = operation;
    this.reason = reason;
  }

  /** Returns the method and path, such as {@code GET /pets/{id}}, as the document has them. */
  public String operation() {
    return operation;
  }

  /** Returns what was left out and why. It may quote the document. */
  public String reason() {
    return reason;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Remark that
        && operation.equals(that.operation)
        && reason.equals(that.reason);
  }

  @Override
  public int hashCode() {
    return Objects.hash(operation, reason);
  }

  /** Returns the operation and the reason. */
  @Override
  public String toString() {
    return operation + ": " + reason;
  }
}
