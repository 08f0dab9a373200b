package dev.toolrack.providers.schema;

import dev.toolrack.json.Json;

/** Why a tool cannot be offered in strict mode. */
public final class NotStrictException extends RuntimeException {
  NotStrictException(String reason) {
    super(reason, null, false, false);
  }

  /** The empty path is the root. */
  static NotStrictException at(String path, String problem) {
    return new NotStrictException(
        (path.isEmpty() ? "its schema" : Json.write(path)) + " " + problem);
  }
}
