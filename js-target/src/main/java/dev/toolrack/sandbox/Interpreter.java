package dev.toolrack.sandbox;

import java.io.OutputStream;

/** A language, as it runs inside a worker. In the host's own process it must be thread-safe. */
public interface Interpreter {

  /**
   * Makes a session that holds nothing of any earlier one. The worker calls this while it is idle,
   * so the time it takes counts against no script.
   *
   * @param console takes what the script prints, as UTF-8
   */
  Session open(OutputStream console);

  /** Releases what it holds in the host's process. A worker just ends. */
  default void close() {}

  /**
   * How far a script has come.
   *
   * @param json its result or, if it waits, its new calls as {@code [[id, name, arguments], ...]}
   */
  record Step(boolean waits, String json) {}

  /**
   * A place to check or run one script. An unchecked exception means that the interpreter itself is
   * broken, and ends the worker.
   */
  interface Session extends AutoCloseable {

    /** Refuses code that is not a well-formed script, and runs none of it. */
    void check(String code) throws ScriptException;

    /** Runs code that has passed {@link #check} on a JSON object, and returns JSON. */
    String run(String code, String arguments) throws ScriptException;

    /**
     * Checks code that may call tools, and runs it until it ends or waits. Not every language can.
     */
    default Step start(String code, String arguments) throws ScriptException {
      throw new UnsupportedOperationException();
    }

    /**
     * Answers one call, and runs the script until it ends or waits again.
     *
     * @param head a JSON object with the call's {@code id} and {@code verdict}
     * @param value the result, as JSON
     */
    default Step resume(String head, String value) throws ScriptException {
      throw new UnsupportedOperationException();
    }

    /** Returns, as JSON, what unchecked code says about itself. Not every language needs to. */
    default String describe(String code, String options) throws ScriptException {
      throw new UnsupportedOperationException();
    }

    /**
     * Asks, from another thread, for the running script to end with a {@link ScriptException}. It
     * may block until then, and the script may never notice.
     */
    default void cancel() {}

    @Override
    void close();
  }
}
