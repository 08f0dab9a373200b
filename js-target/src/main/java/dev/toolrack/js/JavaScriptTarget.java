package dev.toolrack.js;

import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.sandbox.Language;
import dev.toolrack.sandbox.Sandbox;
import dev.toolrack.sandbox.SandboxSettings;
import java.time.Duration;
import java.util.List;

/**
 * Runs tools of type {@code javascript}, whose {@code code} is the body of an async function.
 *
 * <pre>{@code
 * "type": "javascript",
 * "configuration": { "javascript": { "code": "return { total: args.price * args.count };" } }
 * }</pre>
 *
 * <p>The code sees its input as both {@code args} and {@code params}, may {@code await}, and
 * returns JSON. Each call gets a fresh context with no files, network, environment, host classes or
 * secrets. What it prints with {@code console} becomes the result's diagnostics.
 *
 * <p>Scripts run in worker processes, which are killed when a script passes its time or heap limit
 * or its caller is interrupted. A worker runs as the host's user: it contains a script's use of
 * resources, and is not an operating-system sandbox.
 *
 * <p>Instances are thread-safe. Unless {@link Builder#minWorkers} says otherwise, no process or
 * thread starts before the first script is registered or called.
 */
public final class JavaScriptTarget implements Target {
  private static final Language JAVASCRIPT =
      new Language(
          "javascript",
          JavaScriptInterpreter.class,
          List.of(
              "org.graalvm.polyglot.Engine",
              "org.graalvm.collections.Pair",
              "org.graalvm.nativeimage.ImageInfo",
              "org.graalvm.word.WordBase",
              "com.oracle.truffle.api.Truffle",
              "com.oracle.truffle.js.lang.JavaScriptLanguage",
              "com.oracle.truffle.regex.RegexLanguage",
              "org.graalvm.shadowed.com.ibm.icu.util.ULocale",
              "org.graalvm.shadowed.org.tukaani.xz.XZ"));

  private final Sandbox sandbox;

  private JavaScriptTarget(SandboxSettings settings) {
    this.sandbox = Sandbox.open(JAVASCRIPT, settings);
  }

  /** Returns a target with the defaults that {@link Builder} lists. */
  public static JavaScriptTarget create() {
    return builder().build();
  }

  /** Returns a builder for a target with other limits. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns {@code "javascript"}. */
  @Override
  public String type() {
    return JAVASCRIPT.type();
  }

  /**
   * Checks the tool's configuration and parses its code in a worker, without running any of it.
   * Blocks until a worker is free or has started.
   *
   * @throws dev.toolrack.DefinitionException if a field is wrong or the code has a syntax error
   * @throws dev.toolrack.ToolException if no worker became free in time, the thread was interrupted
   *     or this target is closed
   * @throws java.io.UncheckedIOException if no worker can start
   */
  @Override
  public ToolHandler bind(Tool tool) {
    return sandbox.bind(tool);
  }

  /**
   * Kills every worker and returns once they are gone. Running and waiting calls end as {@code
   * CANCELLED}. Closing again does nothing.
   */
  @Override
  public void close() {
    sandbox.close();
  }

  /**
   * Sets the limits of a {@link JavaScriptTarget}. Not thread-safe. Each method throws {@link
   * IllegalArgumentException} for a value outside its stated range.
   */
  public static final class Builder {
    private static final Duration ONE_MILLISECOND = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(24);

    private Duration timeout = Duration.ofSeconds(5);
    private Duration maxTimeout = Duration.ofMinutes(1);
    private int heapMebibytes = 128;
    private int minWorkers;
    private int maxWorkers = Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors()));
    private Duration maxWait = Duration.ofSeconds(30);
    private Duration idleTimeout = Duration.ofMinutes(5);

    private Builder() {}

    /**
     * Sets how long a script may run when its tool sets no limit itself: from 1 ms to 24 days, and
     * 5 seconds by default. Waiting for a worker and starting one do not count.
     */
    public Builder timeout(Duration timeout) {
      this.timeout = inRange("timeout", timeout, ONE_MILLISECOND);
      return this;
    }

    /**
     * Sets the most that a tool's {@code timeoutMs} may ask for, so that a script's author cannot
     * hold a worker at will: from 1 ms to 24 days, and a minute by default.
     */
    public Builder maxTimeout(Duration maxTimeout) {
      this.maxTimeout = inRange("maxTimeout", maxTimeout, ONE_MILLISECOND);
      return this;
    }

    /**
     * Sets each worker's heap in MiB, which a script shares with the interpreter: at least 32, and
     * 128 by default.
     */
    public Builder heapMebibytes(int heapMebibytes) {
      this.heapMebibytes = atLeast("heapMebibytes", heapMebibytes, 32);
      return this;
    }

    /**
     * Sets how many workers start in the background as soon as the target is built, and are kept
     * however idle they are. None by default.
     */
    public Builder minWorkers(int minWorkers) {
      this.minWorkers = atLeast("minWorkers", minWorkers, 0);
      return this;
    }

    /**
     * Sets how many scripts may run at once, each in a process of its own: at least 1. The default
     * is the number of processors, but no less than 2 and no more than 8.
     */
    public Builder maxWorkers(int maxWorkers) {
      this.maxWorkers = atLeast("maxWorkers", maxWorkers, 1);
      return this;
    }

    /**
     * Sets how long a call waits when every worker is busy, before it ends as {@code
     * LIMIT_EXCEEDED}: from zero to 24 days, and 30 seconds by default. It does not cut short the
     * wait for a worker that is starting for that call.
     */
    public Builder maxWait(Duration maxWait) {
      this.maxWait = inRange("maxWait", maxWait, Duration.ZERO);
      return this;
    }

    /** Sets how long an unused worker is kept: from 1 ms to 24 days, and 5 minutes by default. */
    public Builder idleTimeout(Duration idleTimeout) {
      this.idleTimeout = inRange("idleTimeout", idleTimeout, ONE_MILLISECOND);
      return this;
    }

    /**
     * Returns a new target, which later changes to this builder do not affect.
     *
     * @throws IllegalStateException if {@code timeout} is above {@code maxTimeout}, or {@code
     *     minWorkers} is above {@code maxWorkers}
     */
    public JavaScriptTarget build() {
      return new JavaScriptTarget(
          new SandboxSettings(
              timeout, maxTimeout, heapMebibytes, minWorkers, maxWorkers, maxWait, idleTimeout));
    }

    private static int atLeast(String name, int value, int least) {
      if (value < least) {
        throw new IllegalArgumentException(name + " must be at least " + least + ", not " + value);
      }
      return value;
    }

    private static Duration inRange(String name, Duration value, Duration least) {
      if (value.compareTo(least) < 0 || value.compareTo(LONGEST) > 0) {
        throw new IllegalArgumentException(
            name + " must be from " + least.toMillis() + " ms to 24 days, not " + value);
      }
      return value;
    }
  }
}
