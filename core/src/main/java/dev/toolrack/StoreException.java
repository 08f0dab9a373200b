package dev.toolrack;

import org.jspecify.annotations.Nullable;

/** The {@link Store} could not read or write. */
public final class StoreException extends RuntimeException {
  /** Creates the exception. Neither the message nor the cause may hold a stored value. */
  public StoreException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
