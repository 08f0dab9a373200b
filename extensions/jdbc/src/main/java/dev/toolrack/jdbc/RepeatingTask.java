package dev.toolrack.jdbc;

import java.lang.System.Logger.Level;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** A task that a daemon thread repeats. A failure is logged once, and so is the recovery. */
final class RepeatingTask {
  private final String what;
  private final Duration pause;
  private final Runnable task;
  private final Thread thread;
  private volatile boolean stopped;

  /** Takes what the task does, such as "writing the log". */
  RepeatingTask(String what, Duration pause, Runnable task) {
    this.what = what;
    this.pause = pause;
    this.task = task;
    this.thread = new Thread(this::repeat, "toolrack-store: " + what);
    thread.setDaemon(true);
  }

  void start() {
    thread.start();
  }

  /** Cuts the pause short. */
  void hurry() {
    LockSupport.unpark(thread);
  }

  /** Does not wait, since the task may be running the host's listeners. */
  void stop() {
    stopped = true;
    hurry();
  }

  private void repeat() {
    boolean failing = false;
    while (!stopped) {
      try {
        task.run();
        if (failing) {
          System.getLogger("dev.toolrack").log(Level.INFO, "The store is " + what + " again");
        }
        failing = false;
      } catch (RuntimeException | Error e) {
        if (!failing && !stopped) {
          System.getLogger("dev.toolrack")
              .log(Level.WARNING, "The store failed at " + what + ", and keeps trying", e);
        }
        failing = true;
      }
      Thread.interrupted(); // A listener may have left the flag set, which would end every pause.
      LockSupport.parkNanos(pause.toNanos());
    }
  }
}
