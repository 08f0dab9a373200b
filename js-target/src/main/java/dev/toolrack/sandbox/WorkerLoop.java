package dev.toolrack.sandbox;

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
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** The life of a worker process. It uses nothing of core, which is not on its class path. */
public final class WorkerLoop {
  private static final Duration HOST_POLL = Duration.ofMillis(250);

  /** Ending a session takes milliseconds, unless the script has left code to run then. */
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(5);

  private final WorkerFolder folder;
  private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(2);
  private final Runtime runtime = Runtime.getRuntime();
  private final DataInputStream in =
      new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
  private final OutputStream out = new FileOutputStream(FileDescriptor.out);

  private WorkerLoop(WorkerFolder folder) {
    this.folder = folder;
    timer.setRemoveOnCancelPolicy(true);
  }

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
    WorkerLoop loop = new WorkerLoop(new WorkerFolder(Path.of(args[1])));
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> loop.crash(failure));
    loop.haltWithHost(Long.parseLong(args[0]));
    loop.answerRequests(interpreter.get());
    loop.halt(0);
  }

  /** Returns the cache that the arguments of {@code main} name, if they do. */
  public static Optional<StartCache> cacheOf(String[] args) {
    return args.length > 2 ? Optional.of(new StartCache(Path.of(args[2]))) : Optional.empty();
  }

  /** The host puts a worker's standard error in its own log. */
  private void crash(Throwable failure) {
    failure.printStackTrace();
    halt(1);
  }

  /** The host removes the folder too, but it may be the host that has died. */
  private synchronized void halt(int status) {
    try {
      folder.delete();
    } finally {
      runtime.halt(status);
    }
  }

  /**
   * An idle worker sees its input end when the host dies, but a busy one reads nothing. Asking for
   * the parent, rather than whether the host is alive, also notices a host that nobody has reaped.
   */
  private void haltWithHost(long hostPid) {
    Runnable watch =
        () -> {
          while (ProcessHandle.current().parent().filter(p -> p.pid() == hostPid).isPresent()) {
            LockSupport.parkNanos(HOST_POLL.toNanos());
          }
          halt(0);
        };
    new Thread(watch, "host-watch").start();
  }

  /** Returns once the interpreter's caches have taken half the heap that scripts began with. */
  private void answerRequests(Interpreter interpreter) throws IOException {
    // A collection delays the first script, and changes little if little is in use.
    long began = heapInUse() < runtime.maxMemory() / 4 ? heapInUse() : heapAfterCollection();
    long crowded = (began + runtime.maxMemory()) / 2;
    do {
      answerOne(interpreter);
    } while (heapInUse() < crowded || heapAfterCollection() < crowded);
  }

  private void answerOne(Interpreter interpreter) throws IOException {
    Console console = new Console(text -> Frame.of(Kind.OUTPUT, text).write(out));
    Session session = interpreter.open(console);
    Frame.of(Kind.READY).write(out);
    Frame reply = answerInTime(ScriptJob.from(Frame.read(in, Integer.MAX_VALUE)), session);
    while (reply.kind() == Kind.CALLS) {
      reply.write(out);
      reply = answerInTime(ScriptJob.from(Frame.read(in, Integer.MAX_VALUE)), session);
    }
    console.close();
    reply.write(out);
    Future<?> stuck = after(CLOSE_LIMIT, () -> halt(0));
    session.close();
    stuck.cancel(false);
  }

  /** If cancelling does not end the script, the host kills this process a moment later. */
  private Frame answerInTime(ScriptJob request, Session session) {
    AtomicBoolean decided = new AtomicBoolean();
    Future<?> alarm =
        after(
            request.limit(),
            () -> {
              if (decided.compareAndSet(false, true)) {
                session.cancel();
              }
            });
    Frame reply = request.answer(session);
    alarm.cancel(false);
    return decided.compareAndSet(false, true) ? reply : request.timedOut();
  }

  private Future<?> after(Duration delay, Runnable task) {
    return timer.schedule(task, delay.toMillis(), TimeUnit.MILLISECONDS);
  }

  private long heapInUse() {
    return runtime.totalMemory() - runtime.freeMemory();
  }

  private long heapAfterCollection() {
    runtime.gc();
    return heapInUse();
  }
}
