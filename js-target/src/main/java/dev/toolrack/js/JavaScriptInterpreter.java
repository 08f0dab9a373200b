package dev.toolrack.js;

import dev.toolrack.sandbox.Interpreter;
import dev.toolrack.sandbox.Interpreter.Session;
import dev.toolrack.sandbox.ScriptException;
import dev.toolrack.sandbox.WorkerLoop;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.SandboxPolicy;
import org.graalvm.polyglot.Source;

/**
 * GraalJS inside a worker: one engine, which shares parsed code, and a fresh context for each call.
 * A reused context would show the last call's data through {@code RegExp.$1}, even if frozen.
 */
final class JavaScriptInterpreter implements Interpreter {
  /** Touches what most scripts use, so that loading it is not charged to the first of them. */
  private static final String WARM_UP =
      """
      console.log(args);
      try { null.x; } catch (e) { await e.stack; }
      return [/(a+)b/.exec('aab'), new Date(0), args.list.map(n => `${n}`).sort(), 0.5.toFixed(2)];
      """;

  private final Scripts scripts = new Scripts();
  private final Source driver = Resources.source("driver.js");
  private final WebGlobals webGlobals = new WebGlobals();
  private final Engine engine =
      Engine.newBuilder("js")
          .sandbox(SandboxPolicy.CONSTRAINED)
          .out(OutputStream.nullOutputStream())
          .err(OutputStream.nullOutputStream())
          .option("engine.WarnInterpreterOnly", "false")
          .option("js.text-encoding", "true")
          .build();

  private JavaScriptInterpreter() {}

  /** The entry point of a worker. */
  public static void main(String[] args) throws IOException {
    WorkerLoop.serve(args, JavaScriptInterpreter::warmedUp);
  }

  static Interpreter warmedUp() {
    Interpreter interpreter = new JavaScriptInterpreter();
    try (Session session = interpreter.open(OutputStream.nullOutputStream())) {
      session.run(WARM_UP, "{\"list\":[2,1]}");
    } catch (ScriptException e) {
      throw new IllegalStateException("GraalJS cannot run a plain script", e);
    }
    return interpreter;
  }

  @Override
  public Session open(OutputStream console) {
    Context context =
        Context.newBuilder("js")
            .engine(engine)
            .sandbox(SandboxPolicy.CONSTRAINED)
            .out(console)
            .err(console)
            .timeZone(ZoneId.of("UTC"))
            // Or an error in a promise that nothing awaits would be lost, and the call be OK.
            .option("js.unhandled-rejections", "throw")
            .option("js.load", "false")
            .option("js.print", "false")
            .option("js.graal-builtin", "false")
            .build();
    return new JavaScriptSession(context, driver, scripts, webGlobals);
  }

  @Override
  public void close() {
    engine.close(true);
  }
}
