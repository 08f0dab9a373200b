package dev.toolrack.sandbox;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Makes blocking I/O on a process's pipes obey a time limit and interruption, by killing the
 * process.
 *
 * <p>This lets the calling thread talk to the worker itself, with no reader thread to wake on the
 * way. It is a channel only because that is how the JDK lets code react to an interrupt at once.
 */
final class KillSwitch extends AbstractInterruptibleChannel {
  private final ProcessHandle process;
  private final ScheduledExecutorService timer;
  private volatile boolean pulled;

  interface Exchange<T> {
    T perform() throws IOException;
  }

  KillSwitch(ProcessHandle process, ScheduledExecutorService timer) {
    this.process = process;
    this.timer = timer;
  }

  /** Performs the exchange. The process has been killed if this throws. */
  <T> T guard(Duration limit, Exchange<T> exchange)
      throws IOException, InterruptedException, TimeoutException {
    // Whoever sets this first decides, so a late alarm cannot kill the worker under its next call.
    AtomicBoolean decided = new AtomicBoolean();
    Runnable expire =
        () -> {
          if (decided.compareAndSet(false, true)) {
            pull();
          }
        };
    Future<?> alarm = timer.schedule(expire, NANOSECONDS.convert(limit), NANOSECONDS);
    try {
      T result = interruptibly(exchange);
      if (decided.compareAndSet(false, true)) {
        return result;
      }
    } catch (ClosedByInterruptException e) {
      Thread.interrupted();
      throw new InterruptedException();
    } catch (IOException e) {
      if (decided.compareAndSet(false, true)) {
        pull();
        throw e;
      }
    } finally {
      alarm.cancel(false);
    }
    pull();
    throw new TimeoutException("no answer within " + limit.toMillis() + " ms");
  }

  private <T> T interruptibly(Exchange<T> exchange) throws IOException {
    begin();
    try {
      return exchange.perform();
    } finally {
      end(true);
    }
  }

  /** Kills the process. It does not block, as closing the process's streams could. */
  void pull() {
    pulled = true;
    process.destroyForcibly();
  }

  boolean isPulled() {
    return pulled;
  }

  @Override
  protected void implCloseChannel() {
    pull();
  }
}
