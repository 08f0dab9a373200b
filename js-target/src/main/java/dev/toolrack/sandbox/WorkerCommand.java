package dev.toolrack.sandbox;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a worker's JVM is started: the host's own Java, with nothing of the host's settings. */
final class WorkerCommand {

  /** The status with which {@code -XX:+ExitOnOutOfMemoryError} ends a JVM. */
  static final int OUT_OF_MEMORY = 3;

  /** All that is kept of the environment: without it a JVM cannot open a non-ASCII path. */
  private static final Set<String> LOCALE_VARIABLES = Set.of("LANG", "LC_ALL", "LC_CTYPE");

  private static final List<String> OPTIONS =
      List.of(
          "-Xss4m",
          "-XX:MaxDirectMemorySize=16m",
          "-XX:+UseSerialGC",
          "-XX:+ExitOnOutOfMemoryError",
          // Standard output carries frames, so the JVM must say nothing there.
          "-XX:+DisplayVMOutputToStderr",
          "-Xlog:disable",
          // Workers are killed as a matter of course, and must leave no file behind.
          "-XX:-UsePerfData",
          "-XX:+ErrorFileToStderr",
          "-XX:-CreateCoredumpOnCrash",
          // Shading drops "Multi-Release: true", and a worker needs nothing that depends on it.
          "-Dpolyglotimpl.DisableMultiReleaseCheck=true",
          // A script gives the same answer on every host.
          "-Dfile.encoding=UTF-8",
          "-Duser.language=en",
          "-Duser.country=US",
          "-Duser.timezone=UTC");

  private final Language language;
  private final int heapMebibytes;
  private final @Nullable Path cacheRoot;
  private final ClassArchive archive = new ClassArchive();

  /** What the last worker was started with. */
  private volatile @Nullable Cached cached;

  private record Cached(StartCache cache, List<Path> jars) {}

  WorkerCommand(Language language, int heapMebibytes, @Nullable Path cacheRoot) {
    this.language = language;
    this.heapMebibytes = heapMebibytes;
    this.cacheRoot = cacheRoot;
  }

  Language language() {
    return language;
  }

  Process start(WorkerFolder folder) throws IOException {
    WorkerClassPath.Entries classPath = WorkerClassPath.of(language, folder);
    List<Path> jars = classPath.jars();
    StartCache cache =
        cacheRoot == null || jars.isEmpty()
            ? null
            : StartCache.open(cacheRoot, language.type(), jars, folder.path()).orElse(null);
    cached = cache == null ? null : new Cached(cache, jars);
    ProcessBuilder java = java(classPath.all());
    List<String> command = java.command();
    if (cache != null) {
      command.addAll(archive.options(cache, folder));
    }
    // GraalVM would otherwise unpack into a cache of its own in the user's home.
    command.add("-Dpolyglot.engine.userResourceCache=" + folder.path().resolve("resources"));
    command.add(language.mainClass().getName());
    command.add(Long.toString(ProcessHandle.current().pid()));
    command.add(folder.path().toString());
    if (cache != null) {
      command.add(cache.folder().toString());
    }
    return java.start();
  }

  private ProcessBuilder java(List<Path> classPath) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx" + heapMebibytes + "m");
    command.addAll(OPTIONS);
    if (Runtime.version().feature() >= 24) {
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().retainAll(LOCALE_VARIABLES);
    return builder;
  }

  /** A worker is ready, and has run no script yet. */
  void started(WorkerFolder folder, Executor background) {
    Cached last = cached;
    if (last != null) {
      ProcessBuilder java = java(last.jars);
      java.command().add("-Xmx256m");
      archive.writeFrom(folder, last.cache, java, background);
    }
  }

  /** A damaged file in the cache must not keep the next worker from starting too. */
  void failedToStart() {
    Cached last = cached;
    if (last != null) {
      last.cache.delete();
    }
  }

  void close() {
    archive.await();
  }
}
