package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The JVM's archive of the classes that a worker loads, which halves the time of its start. The
 * first worker lists them, and a JVM that runs no script then writes the archive in the background.
 */
final class ClassArchive {
  private static final String FILE = "classes.jsa";
  private static final String LIST = "classes.txt";
  private static final Duration PATIENCE = Duration.ofSeconds(60);

  private final CompletableFuture<Boolean> written = new CompletableFuture<>();
  private final AtomicBoolean begun = new AtomicBoolean();

  /** Returns the JVM options with which a worker uses the archive, or lists its classes for one. */
  List<String> options(StartCache cache, WorkerFolder folder) {
    File archive = cache.folder().resolve(FILE).toFile();
    if (archive.length() > 0) {
      return List.of("-XX:SharedArchiveFile=" + archive);
    }
    return archive.exists() || begun.get()
        ? List.of()
        : List.of("-XX:DumpLoadedClassList=" + folder.path().resolve(LIST));
  }

  /**
   * Begins to write the archive, if a worker that has just become ready has listed its classes.
   *
   * @param java the command that starts a JVM on the jars
   */
  void writeFrom(WorkerFolder folder, StartCache cache, ProcessBuilder java, Executor background) {
    String classes;
    try {
      classes = Files.readString(folder.path().resolve(LIST), ISO_8859_1);
    } catch (IOException notListed) {
      return;
    }
    if (begun.compareAndSet(false, true)) {
      background.execute(
          () -> {
            try {
              // The worker may be in the middle of a line.
              cache.put(
                  FILE,
                  part -> dump(java, classes.substring(0, classes.lastIndexOf('\n') + 1), part));
            } finally {
              written.complete(true);
            }
          });
    }
  }

  /** An empty file says that this JVM cannot write one in time, so that no later start tries. */
  private static void dump(ProcessBuilder java, String classes, Path archive) throws IOException {
    Path list = Files.writeString(Path.of(archive + ".txt"), classes, ISO_8859_1);
    java.command()
        .addAll(
            List.of(
                "-Xshare:dump",
                "-XX:SharedClassListFile=" + list,
                "-XX:SharedArchiveFile=" + archive));
    Process process =
        java.redirectErrorStream(true).redirectOutput(ProcessBuilder.Redirect.DISCARD).start();
    try {
      boolean ended = process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS);
      if (ended && process.exitValue() > 128) {
        throw new IOException("a signal has stopped the JVM");
      }
      if (!ended || process.exitValue() != 0) {
        process.destroyForcibly().waitFor();
        Files.deleteIfExists(archive);
        Files.createFile(archive);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    } finally {
      process.destroyForcibly();
      Files.deleteIfExists(list);
    }
  }

  /**
   * Waits for an archive that is being written. A short-lived host would otherwise never have one.
   */
  void await() {
    if (begun.get()) {
      written.join();
    }
  }
}
