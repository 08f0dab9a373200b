package dev.toolrack.mcp.memory;

/** Says why a request's body was not taken. Nothing may be run for that request. */
public final class BodyException extends RuntimeException {
  private final int status;

  private BodyException(int status, String message) {
    super(message, null, false, false);
    this.status = status;
  }

  /** The body is longer than any message may be. */
  public static BodyException overLimit(long limit) {
    return new BodyException(413, "The message is over the limit of " + limit + " bytes.");
  }

  static BodyException overBudget(long largest) {
    return new BodyException(
        413,
        "The server has memory for a message of at most "
            + largest
            + " bytes. Send less, or give the server a larger heap or maxHeldBodyBytes.");
  }

  static BodyException tooManyValues() {
    return new BodyException(
        413,
        "The message has more values than the server has memory for. Send fewer, or give the server a larger heap.");
  }

  /** The body would fit if other requests were not in the way. */
  public static BodyException noRoom() {
    return new BodyException(
        503,
        "The server has no memory for this message at the moment. Nothing was run. Try again shortly.");
  }

  static BodyException tooSlow() {
    return new BodyException(408, "The message arrived too slowly. Nothing was run.");
  }

  static BodyException incomplete() {
    return new BodyException(
        400, "The message did not arrive whole, or not at its declared length. Nothing was run.");
  }

  /** Returns the HTTP status to answer with. */
  public int status() {
    return status;
  }
}
