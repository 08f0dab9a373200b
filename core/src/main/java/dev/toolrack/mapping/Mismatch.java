package dev.toolrack.mapping;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A value that meets its schema, and that the mapper cannot bind. */
public final class Mismatch extends RuntimeException {
  private final List<Object> path;
  private final @Nullable Class<?> wanted;
  private final boolean overflow;

  Mismatch(
      List<Object> path, @Nullable Class<?> wanted, boolean overflow, @Nullable Throwable cause) {
    super(null, cause, false, false);
    this.path = path;
    this.wanted = wanted;
    this.overflow = overflow;
  }

  /** Returns the names and indexes that lead to the value. */
  public List<Object> path() {
    return path;
  }

  /** Returns the type that it does not fit, or null if a constructor or setter refused it. */
  public @Nullable Class<?> wanted() {
    return wanted;
  }

  public boolean isOverflow() {
    return overflow;
  }
}
