package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.sandbox.Frame.Kind;
import dev.toolrack.sandbox.Interpreter.Session;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The life of a worker process. It uses nothing of core, which is not on its class path. */
public final class WorkerLoop {
  private static final Duration HOST_POLL = Duration.ofMillis(250);

  private final Runtime runtime = Runtime.getRuntime();
  private final DataInputStream in =
      new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  private WorkerLoop() {}

  /**
   * Serves the host until either side ends, then halts the JVM.
   *
   * @param args the arguments of {@code main}
   * @param interpreter makes the interpreter, once the standard streams are out of its reach
   * @throws IOException if the host has gone; left uncaught, it halts the JVM like any other
   *     failure
   */
  public static void serve(String[] args, Supplier<Interpreter> interpreter) throws IOException {
    System.setIn(InputStream.nullInputStream());
    System.setOut(System.err);
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> crash(failure));
    haltWithHost(Long.parseLong(args[0]));
    new WorkerLoop().answerRequests(interpreter.get());
    Runtime.getRuntime().halt(0);
  }

  /** The host puts a worker's standard error in its own log. */
  private static void crash(Throwable failure) {
    failure.printStackTrace();
    Runtime.getRuntime().halt(1);
  }

  /**
   * An idle worker sees its input end when the host dies, but a busy one reads nothing. Asking for
   * the parent, rather than whether the host is alive, also notices a host that nobody has reaped.
   */
  private static void haltWithHost(long hostPid) {
    Runnable watch =
        () -> {
          while (ProcessHandle.current().parent().filter(p -> p.pid() == hostPid).isPresent()) {
            LockSupport.parkNanos(HOST_POLL.toNanos());
          }
          Runtime.getRuntime().halt(0);
        };
    new Thread(watch, "host-watch").start();
  }

  /** Returns once the interpreter's caches have taken half the heap that scripts began with. */
  private void answerRequests(Interpreter interpreter) throws IOException {
    long crowded = (heapAfterCollection() + runtime.maxMemory()) / 2;
    do {
      answerOne(interpreter);
    } while (heapInUse() < crowded || heapAfterCollection() < crowded);
  }

  private void answerOne(Interpreter interpreter) throws IOException {
    Console console = new Console(out);
    try (Session session = interpreter.open(console)) {
      Frame.of(Kind.READY).write(out);
      Frame reply = answer(Frame.read(in, Integer.MAX_VALUE), session);
      console.close();
      reply.write(out);
    }
  }

  private static Frame answer(Frame request, Session session) {
    try {
      if (request.kind() == Kind.CHECK) {
        session.check(request.text());
        return Frame.of(Kind.DONE, "");
      }
      String json = session.run(request.text(), request.fields().get(1));
      long maxBytes = Long.parseLong(request.fields().get(2));
      return json.length() > maxBytes || json.getBytes(UTF_8).length > maxBytes
          ? Frame.of(Kind.TOO_LARGE)
          : Frame.of(Kind.DONE, json);
    } catch (ScriptException e) {
      String message = String.valueOf(e.getMessage());
      return Frame.of(
          Kind.FAILED, message.substring(0, Math.min(message.length(), Frame.MAX_TEXT)));
    }
  }

  private long heapInUse() {
    return runtime.totalMemory() - runtime.freeMemory();
  }

  private long heapAfterCollection() {
    runtime.gc();
    return heapInUse();
  }
}
