package dev.toolrack.mcp;

import java.lang.reflect.Method;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The threads of a server whose host gave no executor: virtual ones, where the JDK has them. */
final class DefaultExecutor {
  private static final String NAME = "toolrack-mcp-";
  private static final Supplier<ExecutorService> FACTORY =
      Runtime.version().feature() >= 21 ? findVirtualThreads() : DefaultExecutor::platformThreads;

  private DefaultExecutor() {}

  /**
   * Returns an executor that starts each task at once, and must be shut down. Its threads inherit
   * no thread locals, which could hold the identity of whoever made the server start a thread.
   */
  static ExecutorService create() {
    return FACTORY.get();
  }

  private static ExecutorService platformThreads() {
    AtomicLong started = new AtomicLong();
    return Executors.newCachedThreadPool(
        task -> {
          Thread thread = new Thread(null, task, NAME + started.incrementAndGet(), 0, false);
          thread.setDaemon(true);
          return thread;
        });
  }

  /** Uses reflection because this module is compiled for Java 17. */
  private static Supplier<ExecutorService> findVirtualThreads() {
    try {
      Class<?> type = Class.forName("java.lang.Thread$Builder");
      Object builder = Thread.class.getMethod("ofVirtual").invoke(null);
      type.getMethod("name", String.class, long.class).invoke(builder, NAME, 1L);
      type.getMethod("inheritInheritableThreadLocals", boolean.class).invoke(builder, false);
      Object threads = type.getMethod("factory").invoke(builder);
      Method perTask = Executors.class.getMethod("newThreadPerTaskExecutor", ThreadFactory.class);
      return () -> {
        try {
          return (ExecutorService) perTask.invoke(null, threads);
        } catch (ReflectiveOperationException e) {
          throw new IllegalStateException("could not make an executor of virtual threads", e);
        }
      };
    } catch (ReflectiveOperationException e) {
      // A native image can leave the methods out, and platform threads do the same work.
      return DefaultExecutor::platformThreads;
    }
  }
}
