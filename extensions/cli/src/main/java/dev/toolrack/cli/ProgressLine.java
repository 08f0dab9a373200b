package dev.toolrack.cli;

import java.util.concurrent.TimeUnit;

/** Says what a slow command is doing and for how long, on a terminal. It leaves nothing behind. */
final class ProgressLine implements AutoCloseable {
  private static final String ERASE = "\r\033[K";
  private static final long PAUSE_MILLIS = 300;

  private final Shell shell;
  private final long start = System.nanoTime();
  private String step;
  private boolean shown;
  private boolean closed;

  private ProgressLine(Shell shell, String step) {
    this.shell = shell;
    this.step = step;
  }

  static ProgressLine start(Shell shell, String step) {
    ProgressLine line = new ProgressLine(shell, step);
    if (shell.terminal().err() && shell.understandsEscapes()) {
      Thread thread = new Thread(line::keepDrawing, "toolrack-progress");
      thread.setDaemon(true);
      thread.start();
    }
    return line;
  }

  synchronized void next(String step) {
    this.step = step;
  }

  private synchronized void keepDrawing() {
    try {
      while (!closed) {
        wait(PAUSE_MILLIS);
        if (!closed) {
          long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
          String text = Printable.line(step + " (" + seconds + " s)");
          shell
              .err()
              .print(ERASE + Printable.cut(text, Math.max(3, shell.terminal().columns() - 1)));
          shown = true;
        }
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (shown) {
      shell.err().print(ERASE);
    }
  }
}
