package dev.toolrack.sandbox;

/** A fault of the script rather than of the sandbox. Its author or the model reads the message. */
public final class ScriptException extends Exception {

  /** Makes one without a stack trace, since only the message leaves the worker. */
  public ScriptException(String message) {
    super(message, null, false, false);
  }
}
