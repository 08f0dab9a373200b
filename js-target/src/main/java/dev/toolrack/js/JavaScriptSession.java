package dev.toolrack.js;

import dev.toolrack.sandbox.Interpreter;
import dev.toolrack.sandbox.ScriptException;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;
import org.jspecify.annotations.Nullable;

/** One fresh context, and the Java half of {@code driver.js}. */
final class JavaScriptSession implements Interpreter.Session {
  private static final Pattern SCRIPT_FRAME =
      Pattern.compile("(?m)^ +at (?:.* \\()?" + Pattern.quote(Scripts.NAME) + ":(\\d+):\\d+\\)?$");

  private final Context context;
  private final Scripts scripts;
  private final WebGlobals webGlobals;
  private final Value driver;
  private @Nullable Value running;
  private volatile boolean cancelled;

  JavaScriptSession(Context context, Source driverSource, Scripts scripts, WebGlobals webGlobals) {
    this.context = context;
    this.scripts = scripts;
    this.webGlobals = webGlobals;
    this.driver = context.eval(driverSource).execute(LargeIntegers.MARK);
  }

  @Override
  public void check(String code) throws ScriptException {
    try {
      SyntaxCheck.run(context, code);
    } catch (PolyglotException | IllegalStateException e) {
      throw unlessCancelled(e);
    }
  }

  @Override
  public String run(String code, String arguments) throws ScriptException {
    try {
      return resultOf(execute(code, LargeIntegers.mark(arguments), false));
    } catch (PolyglotException | IllegalStateException e) {
      throw unlessCancelled(e);
    }
  }

  @Override
  public Interpreter.Step start(String code, String arguments) throws ScriptException {
    try {
      check(code);
    } catch (ScriptException e) {
      throw new ScriptException("The script " + e.getMessage());
    }
    try {
      running = execute(code, LargeIntegers.mark(arguments), true);
      return stepOf(running);
    } catch (PolyglotException | IllegalStateException e) {
      throw unlessCancelled(e);
    }
  }

  @Override
  public Interpreter.Step resume(String head, String value) throws ScriptException {
    Value outcome = Objects.requireNonNull(running);
    String marked;
    try {
      marked = LargeIntegers.mark(value);
    } catch (ScriptException tooLarge) {
      throw new ScriptException(
          "A tool ran, but a number in its result is too large for JavaScript.");
    }
    try {
      inScript(
          () -> outcome.invokeMember("answer", head, marked, marked.contains(LargeIntegers.MARK)));
      return stepOf(outcome);
    } catch (PolyglotException | IllegalStateException e) {
      throw unlessCancelled(e);
    }
  }

  /**
   * A script that has returned still waits for the calls that it did not await, so that none is
   * lost.
   */
  private static Interpreter.Step stepOf(Value outcome) throws ScriptException {
    Value calls = inScript(() -> outcome.invokeMember("takeCalls"));
    return calls.isString() && !outcome.hasMember("error")
        ? new Interpreter.Step(true, LargeIntegers.unmark(calls.asString()))
        : new Interpreter.Step(false, resultOf(outcome));
  }

  /** Cancelling closes the context, which may happen between any two uses of it. */
  private ScriptException unlessCancelled(RuntimeException failure) {
    if (!cancelled) {
      throw failure;
    }
    return new ScriptException("The script was cancelled.");
  }

  @Override
  public void cancel() {
    cancelled = true;
    context.close(true);
  }

  private static String resultOf(Value outcome) throws ScriptException {
    Value json = outcome.getMember("json");
    if (json != null) {
      return LargeIntegers.unmark(json.asString());
    }
    Value error = outcome.getMember("error");
    if (error == null) {
      throw new ScriptException("The script awaits a promise that nothing will ever settle.");
    }
    Value stack = outcome.getMember("stack");
    Matcher frame = SCRIPT_FRAME.matcher(stack == null ? "" : stack.asString());
    String place = frame.find() ? " on line " + frame.group(1) : "";
    throw new ScriptException("The script failed" + place + ": " + error.asString());
  }

  private Value execute(String code, String arguments, boolean withTools) throws ScriptException {
    Scripts.Script script = scripts.get(code);
    return inScript(
        () -> {
          if (script.reachesWebGlobals()) {
            webGlobals.declareIn(context);
          }
          return driver.execute(
              context.eval(script.source()),
              arguments,
              arguments.contains(LargeIntegers.MARK),
              withTools);
        });
  }

  /**
   * Returns when every promise job has run. After that, only a tool's answer can make anything
   * happen.
   */
  private static Value inScript(Supplier<Value> work) throws ScriptException {
    try {
      return work.get();
    } catch (PolyglotException e) {
      if (e.isInternalError()) {
        throw e;
      }
      throw new ScriptException("The script failed: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    context.close(cancelled);
  }
}
