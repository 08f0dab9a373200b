package dev.toolrack.js;

import dev.toolrack.sandbox.Interpreter;
import dev.toolrack.sandbox.ScriptException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** One fresh context, and the Java half of {@code driver.js}. */
final class JavaScriptSession implements Interpreter.Session {
  private static final Pattern SCRIPT_FRAME =
      Pattern.compile("(?m)^ +at (?:.* \\()?" + Pattern.quote(Scripts.NAME) + ":(\\d+):\\d+\\)?$");

  private final Context context;
  private final Scripts scripts;
  private final Value driver;
  private volatile boolean cancelled;

  JavaScriptSession(Context context, Source driverSource, Scripts scripts) {
    this.context = context;
    this.scripts = scripts;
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
      return resultOf(code, arguments);
    } catch (PolyglotException | IllegalStateException e) {
      throw unlessCancelled(e);
    }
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

  private String resultOf(String code, String arguments) throws ScriptException {
    Value outcome = execute(code, LargeIntegers.mark(arguments));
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

  /** Returns when every promise job has run. With no timers or I/O, nothing can happen later. */
  private Value execute(String code, String arguments) throws ScriptException {
    try {
      Value script = context.eval(scripts.source(code));
      return driver.execute(script, arguments, arguments.contains(LargeIntegers.MARK));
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
