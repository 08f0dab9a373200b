package dev.toolrack.sandbox;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * What one worker unpacks: jars that were nested in the host's, and the interpreter's own files.
 * Workers share none of it, so nothing has to outlive them or be trusted later.
 */
record WorkerFolder(Path path) {

  /** Makes a temporary folder, which the JDK opens to its owner alone. */
  static WorkerFolder create() throws IOException {
    return new WorkerFolder(Files.createTempDirectory("toolrack-worker-").toAbsolutePath());
  }

  /** Removes all that it can. What a system will not let go is left to its own clean-up. */
  void delete() {
    try (Stream<Path> files = Files.walk(path)) {
      files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
    } catch (IOException | UncheckedIOException e) {
      // Already gone, or unreadable; either way there is nothing more to try.
    }
  }
}
