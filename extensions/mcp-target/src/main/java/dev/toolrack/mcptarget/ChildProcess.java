package dev.toolrack.mcptarget;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A server's process and those that it starts, from their start until all have gone. */
final class ChildProcess {
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final int CHUNK = 8192;
  private static final int MAX_LAST_WORDS = 2000;

  private final Process process;
  private final Set<ProcessHandle> family = ConcurrentHashMap.newKeySet();
  private final StringBuilder errorOutput = new StringBuilder();
  private final Thread errorReader;

  private ChildProcess(Process process) {
    this.process = process;
    this.errorReader = Upstreams.daemon(this::drainErrors);
  }

  /** Starts a command with these variables and no others. */
  static ChildProcess start(McpServer server, Map<String, String> environment) throws IOException {
    ProcessBuilder builder = new ProcessBuilder(server.arguments());
    server.directory().map(File::new).ifPresent(builder::directory);
    builder.environment().clear();
    builder.environment().putAll(environment);
    ChildProcess child = new ChildProcess(builder.start());
    child.errorReader.start();
    return child;
  }

  Process process() {
    return process;
  }

  /** Notes its descendants, which can no longer be found once it has died. */
  void noteFamily() {
    process.descendants().forEach(family::add);
  }

  /** Returns the last whole lines of its standard error. */
  String lastWords() {
    synchronized (errorOutput) {
      // Part of a line could hold part of a secret, which would not be redacted.
      int from = errorOutput.length() > MAX_LAST_WORDS ? errorOutput.indexOf("\n") : 0;
      return from < 0 ? "" : errorOutput.substring(from).strip();
    }
  }

  private void drainErrors() {
    char[] chunk = new char[CHUNK];
    try (Reader errors = process.errorReader(UTF_8)) {
      for (int count = errors.read(chunk); count >= 0; count = errors.read(chunk)) {
        synchronized (errorOutput) {
          errorOutput.append(chunk, 0, count);
          errorOutput.delete(0, Math.max(0, errorOutput.length() - MAX_LAST_WORDS - 1));
        }
        if (count == CHUNK) {
          Thread.sleep(5); // A flood then slows the server, and not the host.
        }
      }
    } catch (IOException | InterruptedException e) {
      // There is no more to read.
    }
  }

  /** Waits briefly until it has ended and said all, and returns its exit status if it has one. */
  OptionalInt awaitExit() throws InterruptedException {
    if (!process.waitFor(GRACE.toNanos(), TimeUnit.NANOSECONDS)) {
      return OptionalInt.empty();
    }
    errorReader.join(GRACE.toMillis() / 4);
    return OptionalInt.of(process.exitValue());
  }

  /** Gives it a moment to end by itself, then asks the family to, then kills it. */
  void terminate() throws InterruptedException {
    family.add(process.toHandle());
    try {
      process.waitFor(GRACE.toNanos(), TimeUnit.NANOSECONDS);
      signal(ProcessHandle::destroy);
      awaitFamily();
    } finally {
      signal(ProcessHandle::destroyForcibly);
    }
    awaitFamily();
  }

  private void signal(Consumer<ProcessHandle> how) {
    family.removeIf(member -> !member.isAlive());
    List.copyOf(family).forEach(member -> member.descendants().forEach(family::add));
    family.forEach(how);
  }

  /**
   * Not {@code onExit()}, which needs a thread of the common pool that the host may have filled.
   */
  private void awaitFamily() throws InterruptedException {
    long deadline = System.nanoTime() + GRACE.toNanos();
    while (family.stream().anyMatch(ProcessHandle::isAlive) && deadline - System.nanoTime() > 0) {
      Thread.sleep(10);
    }
  }
}
