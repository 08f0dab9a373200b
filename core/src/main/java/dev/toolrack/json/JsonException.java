package dev.toolrack.json;

/** Text that is not JSON or passes a parsing limit, or a value that has no JSON form. */
public final class JsonException extends IllegalArgumentException {
  private final String summary;
  private final boolean limitExceeded;

  JsonException(String summary, boolean limitExceeded) {
    super(summary);
    this.summary = summary;
    this.limitExceeded = limitExceeded;
  }

  JsonException(String summary, String detail, Throwable cause) {
    super(summary + ": " + detail, cause);
    this.summary = summary;
    this.limitExceeded = false;
  }

  /** Returns what is wrong and where. Unlike the message, it never quotes a value. */
  public String summary() {
    return summary;
  }

  /** Returns whether the text was refused for its depth or the size of a name or number. */
  public boolean isLimitExceeded() {
    return limitExceeded;
  }
}
