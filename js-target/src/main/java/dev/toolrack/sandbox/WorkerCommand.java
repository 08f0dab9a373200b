package dev.toolrack.sandbox;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** How a worker's JVM is started: the host's own Java, with nothing of the host's settings. */
record WorkerCommand(Language language, int heapMebibytes) {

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

  Process start(WorkerFolder folder) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.add("-Xmx" + heapMebibytes + "m");
    command.addAll(OPTIONS);
    if (Runtime.version().feature() >= 24) {
      command.add("--enable-native-access=ALL-UNNAMED");
      command.add("--sun-misc-unsafe-memory-access=allow");
    }
    // GraalVM would otherwise unpack into a cache in the user's home.
    command.add("-Dpolyglot.engine.userResourceCache=" + folder.path().resolve("resources"));
    command.add("-cp");
    command.add(WorkerClassPath.of(language, folder));
    command.add(language.mainClass().getName());
    command.add(Long.toString(ProcessHandle.current().pid()));

    command.add(folder.path().toString());

    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().keySet().retainAll(LOCALE_VARIABLES);
    return builder.start();
  }
}
