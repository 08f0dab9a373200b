package dev.toolrack.python;

import dev.toolrack.sandbox.Interpreter;
import dev.toolrack.sandbox.ScriptException;
import java.util.function.Supplier;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** One fresh context, and the Java half of {@code driver.py}. */
final class PythonSession implements Interpreter.Session {
  private final Context context;
  private final Source describer;

  PythonSession(Context context, Source describer) {
    this.context = context;
    this.describer = describer;
  }

  /** Returns a global of the driver. */
  Value driver(String name) {
    return context.getBindings("python").getMember(name);
  }

  @Override
  public void check(String code) throws ScriptException {
    outcome(() -> driver("check").execute(code));
  }

  @Override
  public String run(String code, String arguments) throws ScriptException {
    return outcome(() -> driver("run").execute(code, arguments));
  }

  @Override
  public String describe(String code, String needsSchema) throws ScriptException {
    return outcome(
        () -> {
          context.eval(describer);
          return driver("describe").execute(code, Boolean.parseBoolean(needsSchema));
        });
  }

  /**
   * The driver answers with a sign and text. GraalPy reports much that the policy forbids as an
   * internal error, so here those are the script's fault too.
   */
  private static String outcome(Supplier<Value> job) throws ScriptException {
    String answer;
    try {
      answer = job.get().asString();
    } catch (PolyglotException e) {
      throw new ScriptException("The script failed" + line(e) + ": " + reason(e));
    } catch (IllegalStateException | ClassCastException e) {
      throw new ScriptException("The script was cancelled, or broke the code that runs it.");
    }
    if (answer != null && answer.startsWith("+")) {
      return answer.substring(1);
    }
    throw new ScriptException(String.valueOf(answer).replaceFirst("^-", ""));
  }

  private static String reason(PolyglotException e) {
    return e.isExit()
        ? "it exited instead of returning"
        : String.valueOf(e.getMessage())
            .replaceFirst("^(?:[\\w$]+\\.)+[\\w$]+: ", "not available in the sandbox: ");
  }

  private static String line(PolyglotException e) {
    for (PolyglotException.StackFrame frame : e.getPolyglotStackTrace()) {
      var place = frame.getSourceLocation();
      if (place != null && place.getSource().getName().equals("<tool>")) {
        return " on line " + place.getStartLine();
      }
    }
    return "";
  }

  @Override
  public void cancel() {
    context.close(true);
  }

  /** Cancels, so that nothing which the script left for {@code atexit} runs. */
  @Override
  public void close() {
    try {
      context.close(true);
    } catch (PolyglotException e) {
      if (!e.isExit() && !e.isCancelled()) {
        throw e;
      }
    }
  }
}
