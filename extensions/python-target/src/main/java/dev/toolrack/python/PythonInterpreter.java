package dev.toolrack.python;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.sandbox.Interpreter;
import dev.toolrack.sandbox.ScriptException;
import dev.toolrack.sandbox.StartCache;
import dev.toolrack.sandbox.WorkerLoop;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Engine;
import org.graalvm.polyglot.SandboxPolicy;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.Value;

/** GraalPy inside a worker: one engine, and a fresh context for each call. */
final class PythonInterpreter implements Interpreter {
  /**
   * Touches what most scripts use, so that loading it is not charged to the first of them.
   * Importing {@code zoneinfo} here is also what puts {@code zoneinfo.py} in its place.
   */
  private static final String WARM_UP =
      """
      import datetime, decimal, json, math, re, typing, zoneinfo
      def main(text: str):
          print(text)
          return [re.sub('a+', '', text), json.dumps(f'{math.pi:.2f}'), decimal.Decimal('1.5') * 2,
                  datetime.datetime(2000, 1, 1, tzinfo=zoneinfo.ZoneInfo('UTC'))]
      """;

  private final Source driver = read("driver.py");
  private final Source converter = read("arguments.py");
  private final Source describer = read("describe.py");
  private final Engine engine =
      Engine.newBuilder("python")
          .sandbox(SandboxPolicy.CONSTRAINED)
          .out(OutputStream.nullOutputStream())
          .err(OutputStream.nullOutputStream())
          .option("engine.WarnInterpreterOnly", "false")
          .build();

  /**
   * The compiled modules that the warm-up imported, by name. GraalPy ships none and may write none,
   * so each context would otherwise compile them again. No script's context adds to it.
   */
  private final Map<String, String> compiled = new HashMap<>();

  private PythonInterpreter() {}

  /** The entry point of a worker. */
  public static void main(String[] args) throws IOException {
    WorkerLoop.serve(args, () -> warmedUp(WorkerLoop.cacheOf(args)));
  }

  private static Interpreter warmedUp(Optional<StartCache> cache) {
    PythonInterpreter interpreter = new PythonInterpreter();
    String zoneinfo = read("zoneinfo.py").getCharacters().toString();
    String file = "modules-" + UUID.nameUUIDFromBytes((WARM_UP + zoneinfo).getBytes(UTF_8));
    cache
        .flatMap(found -> found.read(file))
        .map(CompiledModules::read)
        .ifPresent(interpreter.compiled::putAll);
    boolean known = !interpreter.compiled.isEmpty();
    try (PythonSession session = interpreter.open(OutputStream.nullOutputStream())) {
      if (!known) {
        session.driver("record_imports").execute(zoneinfo);
      }
      session.run(WARM_UP, "{\"text\":\"aab\"}");
      if (!known) {
        Value modules = session.driver("COMPILED");
        for (Value names = modules.getHashKeysIterator(); names.hasIteratorNextElement(); ) {
          String name = names.getIteratorNextElement().asString();
          interpreter.compiled.put(name, modules.getHashValue(name).asString());
        }
        cache.ifPresent(found -> found.write(file, CompiledModules.write(interpreter.compiled)));
      }
    } catch (ScriptException e) {
      throw new IllegalStateException("GraalPy cannot run a plain script", e);
    }
    return interpreter;
  }

  @Override
  public PythonSession open(OutputStream console) {
    Context context =
        Context.newBuilder("python")
            .engine(engine)
            .sandbox(SandboxPolicy.CONSTRAINED)
            .out(console)
            .err(console)
            .build();
    context.eval(driver);
    context.eval(converter);
    context.getBindings("python").putMember("TIME_ZONES", new TimeZones());
    PythonSession session = new PythonSession(context, describer);
    compiled.forEach(session.driver("COMPILED")::putHashEntry);
    return session;
  }

  private static Source read(String name) {
    try (InputStream in = PythonInterpreter.class.getResourceAsStream(name)) {
      String text = new String(Objects.requireNonNull(in, name).readAllBytes(), UTF_8);
      return Source.newBuilder("python", text, name).buildLiteral();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
