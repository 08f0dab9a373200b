package dev.toolrack.mcp;

import static java.util.Objects.requireNonNull;

import dev.toolrack.mcp.memory.MemoryBudgets;
import dev.toolrack.mcp.wire.Product;
import java.time.Duration;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What an MCP server says of itself, and its limits. Immutable. */
public final class McpSettings {
  private static final McpSettings DEFAULTS = builder().build();
  private static final Pattern ORIGIN =
      Pattern.compile("[a-z][a-z0-9+.-]*://([a-z0-9._-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?");
  private static final Pattern LOOPBACK_ORIGIN =
      Pattern.compile("https?://((localhost|127\\.0\\.0\\.1|\\[::1])(:[0-9]{1,5})?)");

  private final String name;
  private final String version;
  private final String instructions;
  private final int pageSize;
  private final boolean portableSchemas;
  private final int maxMessageBytes;
  private final long maxHeldBodyBytes;
  private final long maxHeldAnswerBytes;
  private final int maxCalls;
  private final int maxStreams;
  private final Duration readTimeout;
  private final Duration writeTimeout;
  private final Duration drainTimeout;
  private final Duration elicitationTimeout;
  private final Set<String> origins;
  private final @Nullable Executor executor;

  private McpSettings(Builder builder) {
    name = builder.name;
    version = builder.version;
    instructions = builder.instructions;
    pageSize = builder.pageSize;
    portableSchemas = builder.portableSchemas;
    maxMessageBytes = builder.maxMessageBytes;
    maxHeldBodyBytes = builder.maxHeldBodyBytes;
    maxHeldAnswerBytes = builder.maxHeldAnswerBytes;
    maxCalls = builder.maxCalls;
    maxStreams = builder.maxStreams;
    readTimeout = builder.readTimeout;
    writeTimeout = builder.writeTimeout;
    drainTimeout = builder.drainTimeout;
    elicitationTimeout = builder.elicitationTimeout;
    origins = Set.copyOf(builder.origins);
    executor = builder.executor;
  }

  /** Returns the settings that a builder starts from. */
  public static McpSettings defaults() {
    return DEFAULTS;
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the size of the largest message that a client may send. */
  public int maxMessageBytes() {
    return maxMessageBytes;
  }

  /** Returns how long an HTTP client has to take one message. */
  public Duration writeTimeout() {
    return writeTimeout;
  }

  /** Returns how long a shutdown waits for running calls. */
  public Duration drainTimeout() {
    return drainTimeout;
  }

  /**
   * Returns whether an HTTP request with these headers may be served: it has no {@code Origin}, or
   * one that was {@linkplain Builder#allowOrigin allowed}, or this server's own on loopback.
   */
  public boolean allowsOrigin(@Nullable String origin, @Nullable String host) {
    if (origin == null) {
      return true;
    }
    String lower = origin.toLowerCase(Locale.ROOT);
    // Matching the host proves nothing for other names: DNS rebinding makes both the attacker's.
    Matcher loopback = LOOPBACK_ORIGIN.matcher(lower);
    return origins.contains(lower)
        || (loopback.matches() && loopback.group(1).equalsIgnoreCase(host));
  }

  String name() {
    return name;
  }

  String version() {
    return version;
  }

  String instructions() {
    return instructions;
  }

  int pageSize() {
    return pageSize;
  }

  boolean portableSchemas() {
    return portableSchemas;
  }

  Duration elicitationTimeout() {
    return elicitationTimeout;
  }

  int maxCalls() {
    return maxCalls;
  }

  int maxStreams() {
    return maxStreams;
  }

  @Nullable Executor executor() {
    return executor;
  }

  /** Returns new budgets, for many clients or for one. */
  MemoryBudgets newBudgets(boolean shared) {
    return new MemoryBudgets(maxHeldBodyBytes, maxHeldAnswerBytes, readTimeout, shared);
  }

  /** Builds {@link McpSettings}. Not thread-safe. */
  public static final class Builder {
    private String name = Product.NAME;
    private String version = Product.VERSION;
    private String instructions = "";
    private int pageSize = 1000;
    private boolean portableSchemas = true;
    private int maxMessageBytes = 5 << 20;
    private long maxHeldBodyBytes = Runtime.getRuntime().maxMemory() / 10;
    private long maxHeldAnswerBytes = Runtime.getRuntime().maxMemory() / 8;
    private int maxCalls = 1024;
    private int maxStreams = 1024;
    private Duration readTimeout = Duration.ofSeconds(30);
    private Duration writeTimeout = Duration.ofSeconds(60);
    private Duration drainTimeout = Duration.ofSeconds(30);
    private Duration elicitationTimeout = Duration.ofMinutes(5);
    private final Set<String> origins = new HashSet<>();
    private @Nullable Executor executor;

    private Builder() {}

    /** Sets the name and version that clients display. By default they are Toolrack's. */
    public Builder serverInfo(String name, String version) {
      this.name = requireNonNull(name, "name");
      this.version = requireNonNull(version, "version");
      return this;
    }

    /** Sets advice for the model on using these tools. By default there is none. */
    public Builder instructions(String instructions) {
      this.instructions = requireNonNull(instructions, "instructions");
      return this;
    }

    /**
     * Sets whether schemas are listed in the form that every client and model takes, as they are by
     * default, or as written.
     */
    public Builder portableSchemas(boolean portable) {
      portableSchemas = portable;
      return this;
    }

    /** Sets how many tools one answer to {@code tools/list} holds. The default is 1,000. */
    public Builder pageSize(int tools) {
      pageSize = positive("pageSize", tools);
      return this;
    }

    /**
     * Sets the size of the largest message. The default is 5 MiB, a little over the rack's default
     * limit on arguments, so that it is the model who hears of that one.
     */
    public Builder maxMessageBytes(int bytes) {
      if (bytes > 1 << 30) {
        throw new IllegalArgumentException("maxMessageBytes can be at most 1 GiB");
      }
      maxMessageBytes = positive("maxMessageBytes", bytes);
      return this;
    }

    /**
     * Sets how many bytes all request bodies may have together, each from its first byte until its
     * call returns. More are refused. The default is a tenth of the heap, since a call holds its
     * arguments several times over.
     */
    public Builder maxHeldBodyBytes(long bytes) {
      checkPositive("maxHeldBodyBytes", bytes);
      maxHeldBodyBytes = bytes;
      return this;
    }

    /**
     * Sets how many bytes the answers that wait to be written may have together. A client whose
     * answer finds no room is told so. The default is an eighth of the heap.
     */
    public Builder maxHeldAnswerBytes(long bytes) {
      checkPositive("maxHeldAnswerBytes", bytes);
      maxHeldAnswerBytes = bytes;
      return this;
    }

    /**
     * Sets how many calls and listings may be in flight, each until its answer is written. A
     * running one takes a thread. More are refused. On HTTP, one caller leaves a sixteenth for
     * others. The default is 1,024.
     */
    public Builder maxCalls(int calls) {
      maxCalls = positive("maxCalls", calls);
      return this;
    }

    /**
     * Sets how many notification streams may be open. More are refused. On HTTP, one caller leaves
     * a sixteenth for others. The default is 1,024.
     */
    public Builder maxStreams(int streams) {
      maxStreams = positive("maxStreams", streams);
      return this;
    }

    /**
     * Sets how long an HTTP client has to send a body, or each MiB of a longer one. The default is
     * 30 seconds.
     */
    public Builder readTimeout(Duration timeout) {
      readTimeout = positive("readTimeout", timeout);
      return this;
    }

    /** Sets how long an HTTP client has to take one message. The default is 60 seconds. */
    public Builder writeTimeout(Duration timeout) {
      writeTimeout = positive("writeTimeout", timeout);
      return this;
    }

    /** Sets how long a shutdown waits before it interrupts calls. The default is 30 seconds. */
    public Builder drainTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.compareTo(Duration.ofDays(1)) > 0) {
        throw new IllegalArgumentException("drainTimeout must be between zero and one day");
      }
      drainTimeout = timeout;
      return this;
    }

    /**
     * Sets how long a call of a revision before 2026-07-28 waits for its user's answer, and keeps
     * its place under {@link #maxCalls}. It then stays pending. The default is five minutes.
     */
    public Builder elicitationTimeout(Duration timeout) {
      if (timeout.isNegative() || timeout.isZero() || timeout.compareTo(Duration.ofDays(1)) > 0) {
        throw new IllegalArgumentException(
            "elicitationTimeout must be positive, and at most one day");
      }
      elicitationTimeout = timeout;
      return this;
    }

    /**
     * Lets web pages of one more origin use an HTTP endpoint.
     *
     * @param origin as a browser sends it, such as {@code https://app.example}
     */
    public Builder allowOrigin(String origin) {
      String lower = origin.toLowerCase(Locale.ROOT);
      if (!ORIGIN.matcher(lower).matches()) {
        throw new IllegalArgumentException(
            "an origin is a scheme, a host and perhaps a port, with no path or wildcard, such as"
                + " https://app.example");
      }
      origins.add(
          lower.replaceFirst("^(http://.*):80$", "$1").replaceFirst("^(https://.*):443$", "$1"));
      return this;
    }

    /**
     * Sets what runs calls and listings. By default each has a virtual thread on JDK 21 and later,
     * and a thread of a cached pool before that.
     *
     * <p>The executor stays the host's: shut it down after the server is closed. It must not block
     * in {@code execute}, and must run every task that it accepts, since a task holds its place
     * under {@link #maxCalls} until it has run. If it rejects a task, or runs it on the submitting
     * thread, no tool runs and the client is told to try again.
     */
    public Builder executor(Executor executor) {
      this.executor = requireNonNull(executor, "executor");
      return this;
    }

    /** Returns the settings. */
    public McpSettings build() {
      return new McpSettings(this);
    }

    private static Duration positive(String setting, Duration value) {
      if (value.isNegative() || value.isZero()) {
        throw new IllegalArgumentException(setting + " must be positive");
      }
      return value;
    }

    private static int positive(String setting, int value) {
      checkPositive(setting, value);
      return value;
    }

    private static void checkPositive(String setting, long value) {
      if (value < 1) {
        throw new IllegalArgumentException(setting + " must be at least 1");
      }
    }
  }
}
