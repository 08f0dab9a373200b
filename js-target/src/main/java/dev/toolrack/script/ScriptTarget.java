package dev.toolrack.script;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.SideEffect;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.sandbox.Sandbox;
import dev.toolrack.sandbox.SandboxSettings;
import dev.toolrack.sandbox.StartCache;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A target whose tools are scripts, configured by {@code code} and an optional {@code timeoutMs}.
 * Only Toolrack's own language modules can extend it.
 *
 * <p>Instances are thread-safe. Unless {@link Builder#minWorkers} says otherwise, no process or
 * thread starts, and no file is written, before the first script is read, registered or called.
 */
@SuppressWarnings("exports") // The protected members serve the modules that can see the sandbox.
public abstract class ScriptTarget implements Target {
  private final String type;
  private final Sandbox sandbox;

  /** By slug, the source that last got it from the name of its file. */
  private final Map<String, ScriptSource> fileOfSlug = new ConcurrentHashMap<>();

  /** Takes the sandbox over, and closes it with this target. */
  protected ScriptTarget(String type, Sandbox sandbox) {
    this.type = type;
    this.sandbox = sandbox;
  }

  @Override
  public final String type() {
    return type;
  }

  /**
   * Returns a connector with one tool that runs the source, for {@code rack.connectors().register}.
   * The tool is described by the source's own documentation.
   *
   * @throws DefinitionException if the source is in another language, or its documentation cannot
   *     be turned into a schema, or this target has given its slug to a different file of the same
   *     name; the message names the file and the fix
   */
  public final Connector connector(ScriptSource source) {
    try {
      if (!source.type().equals(type)) {
        throw new DefinitionException(
            "is a " + source.type() + " file, which the " + type + " target cannot run.");
      }
      String slug = source.slug();
      Tool.Builder tool = Tool.builder(source.toolName());
      define(source, tool);
      source.schema().ifPresent(tool::inputSchema);
      Connector connector =
          Connector.of(slug, source.name(), List.of(tool.build().withDefaultsOf(this)));
      if (source.namedAfter() != null) {
        fileOfSlug.merge(slug, source, ScriptTarget::refuseNamesake);
      }
      return connector;
    } catch (DefinitionException e) {
      throw ScriptSource.refuse(source.fileName(), String.valueOf(e.getMessage()));
    }
  }

  /** Registering a second {@code index.js} would silently replace the first. */
  private static ScriptSource refuseNamesake(ScriptSource first, ScriptSource second) {
    Path file = Objects.requireNonNull(first.namedAfter());
    if (!file.equals(second.namedAfter())
        && !first.text().equals(second.text())
        && Files.exists(file)) {
      throw new DefinitionException(
          "would replace the connector made from " + file + ". Name one of them with withName.");
    }
    return second;
  }

  /** A script computes from its arguments alone. */
  @Override
  public final SideEffect defaultSideEffect(Tool tool) {
    return SideEffect.NONE;
  }

  @Override
  public boolean isSafeForTenants() {
    return true;
  }

  /** Sets a tool's code and description, and its schema unless the source comes with one. */
  protected abstract void define(ScriptSource source, Tool.Builder tool);

  /** Returns what runs this target's scripts. */
  protected final Sandbox sandbox() {
    return sandbox;
  }

  /**
   * Checks the tool's configuration and parses its code in a worker, without running any of it.
   * Blocks until a worker is free or has started.
   *
   * @throws DefinitionException if a field is wrong or the code has a syntax error
   * @throws dev.toolrack.ToolException if no worker became free in time, the thread was interrupted
   *     or this target is closed
   * @throws java.io.UncheckedIOException if no worker can start
   */
  @Override
  public final ToolHandler bind(Tool tool) {
    return sandbox.bind(tool, codeRunner().isPresent());
  }

  /**
   * Kills every worker and returns once they and their files are gone. Running and waiting calls
   * end as {@code CANCELLED}. Closing again does nothing.
   */
  @Override
  public final void close() {
    sandbox.close();
  }

  /**
   * The limits that every language has. Not thread-safe. Each method throws {@link
   * IllegalArgumentException} for a value outside its stated range.
   *
   * @param <B> the language's own builder
   */
  public abstract static class Builder<B extends Builder<B>> {
    private static final Duration ONE_MILLISECOND = Duration.ofMillis(1);
    private static final Duration LONGEST = Duration.ofDays(24);

    private Duration timeout = Duration.ofSeconds(5);
    private Duration maxTimeout = Duration.ofMinutes(1);
    private int heapMebibytes = 128;
    private int minWorkers;
    private int maxWorkers =
        Math.max(2, Math.min(8, Runtime.getRuntime().availableProcessors())) + 1;
    private Duration maxWait = Duration.ofSeconds(30);
    private Duration idleTimeout = Duration.ofMinutes(5);

    private @Nullable Path cacheFolder = StartCache.usualRoot();
    private final int leastHeapMebibytes;

    /** Takes the smallest heap in which the language's interpreter can work. */
    protected Builder(int leastHeapMebibytes) {
      this.leastHeapMebibytes = leastHeapMebibytes;
    }

    /**
     * Sets how long a script may run when its tool sets no limit itself: from 1 ms to 24 days, and
     * 5 seconds by default. Waiting for a worker and starting one do not count.
     */
    public B timeout(Duration timeout) {
      this.timeout = inRange("timeout", timeout, ONE_MILLISECOND);
      return self();
    }

    /**
     * Sets the most that a tool's {@code timeoutMs} may ask for, so that a script's author cannot
     * hold a worker at will: from 1 ms to 24 days, and a minute by default.
     */
    public B maxTimeout(Duration maxTimeout) {
      this.maxTimeout = inRange("maxTimeout", maxTimeout, ONE_MILLISECOND);
      return self();
    }

    /**
     * Sets each worker's heap in MiB, which a script shares with the interpreter: at least 32 for
     * JavaScript or 96 for Python, and 128 by default.
     */
    public B heapMebibytes(int heapMebibytes) {
      this.heapMebibytes = atLeast("heapMebibytes", heapMebibytes, leastHeapMebibytes);
      return self();
    }

    /**
     * Sets how many workers start in the background as soon as the target is built, and are kept
     * however idle they are. None by default.
     */
    public B minWorkers(int minWorkers) {
      this.minWorkers = atLeast("minWorkers", minWorkers, 0);
      return self();
    }

    /**
     * Sets how many scripts may run at once, each in a process of its own: at least 1. With 3 or
     * more, the last free one is kept for a {@linkplain dev.toolrack.Caller#id() caller} that has
     * no script running. The default is one more than the number of processors, from 3 to 9.
     */
    public B maxWorkers(int maxWorkers) {
      this.maxWorkers = atLeast("maxWorkers", maxWorkers, 1);
      return self();
    }

    /**
     * Sets how long a call waits when every worker is busy, or its result has no memory, before it
     * ends as {@code LIMIT_EXCEEDED}: from zero to 24 days, and 30 seconds by default. It does not
     * cut short the wait for a worker that is starting for that call.
     */
    public B maxWait(Duration maxWait) {
      this.maxWait = inRange("maxWait", maxWait, Duration.ZERO);
      return self();
    }

    /** Sets how long an unused worker is kept: from 1 ms to 24 days, and 5 minutes by default. */
    public B idleTimeout(Duration idleTimeout) {
      this.idleTimeout = inRange("idleTimeout", idleTimeout, ONE_MILLISECOND);
      return self();
    }

    /**
     * Sets a folder of its own for the files that make workers start sooner, or null to keep none.
     * The default is {@code toolrack-workers} in the user's cache. One that other users can open is
     * not used.
     */
    public B cacheFolder(@Nullable Path folder) {
      this.cacheFolder = folder == null ? null : folder.toAbsolutePath();
      return self();
    }

    /**
     * Returns a new target, which later changes to this builder do not affect.
     *
     * @throws IllegalStateException if {@code timeout} is above {@code maxTimeout}, or {@code
     *     minWorkers} is above {@code maxWorkers}
     */
    public abstract ScriptTarget build();

    /** Returns this builder. */
    protected abstract B self();

    /** Returns the limits as they are now. */
    protected final SandboxSettings settings() {
      return new SandboxSettings(
          timeout,
          maxTimeout,
          heapMebibytes,
          minWorkers,
          maxWorkers,
          maxWait,
          idleTimeout,
          cacheFolder);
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
