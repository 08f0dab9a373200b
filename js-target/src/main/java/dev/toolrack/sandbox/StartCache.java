package dev.toolrack.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A folder of files that make a worker start sooner, for one JVM and one set of jars. A worker that
 * has started needs none of them, and each is made again when it is missing.
 */
public final class StartCache {
  /** An archive takes about 50 MB, and each upgrade of Java or GraalVM leaves one behind. */
  private static final int KEPT_FOLDERS = 4;

  private static final Set<PosixFilePermission> OWNER_ONLY =
      PosixFilePermissions.fromString("rwx------");

  private final Path folder;

  StartCache(Path folder) {
    this.folder = folder;
  }

  /** Returns where the user's caches go. */
  public static Path usualRoot() {
    String named = System.getenv("XDG_CACHE_HOME");
    return (named == null || named.isEmpty()
            ? Path.of(System.getProperty("user.home"), ".cache")
            : Path.of(named))
        .resolve("toolrack-workers");
  }

  /**
   * Returns the cache for some jars, or empty if it cannot be kept from other users. What it holds
   * is run, so they must not be able to write there.
   *
   * @param mine a file that this process has made, and so has its user as the owner
   */
  static Optional<StartCache> open(Path root, String type, List<Path> jars, Path mine) {
    try {
      if (!root.isAbsolute()) {
        return Optional.empty(); // A user without a home has "?" for it.
      }
      if (root.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectories(root, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        PosixFileAttributes found =
            Files.readAttributes(root, PosixFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
        if (!found.owner().equals(Files.getOwner(mine))
            || !found.permissions().equals(OWNER_ONLY)) {
          return Optional.empty();
        }
      }
      Path folder = root.resolve(type + "-" + keyOf(jars));
      if (Files.isDirectory(folder)) {
        Files.setLastModifiedTime(folder, FileTime.from(Instant.now()));
      } else {
        Files.createDirectories(folder);
        prune(root);
      }
      return Optional.of(new StartCache(folder));
    } catch (IOException | UncheckedIOException readOnly) {
      return Optional.empty();
    }
  }

  private static UUID keyOf(List<Path> jars) {
    StringBuilder all =
        new StringBuilder(System.getProperty("java.home") + System.getProperty("java.vm.version"));
    for (Path jar : jars) {
      all.append(jar)
          .append(' ')
          .append(jar.toFile().length())
          .append(' ')
          .append(jar.toFile().lastModified());
    }
    return UUID.nameUUIDFromBytes(all.toString().getBytes(UTF_8));
  }

  private static void prune(Path root) throws IOException {
    try (Stream<Path> folders = Files.list(root)) {
      folders
          .filter(folder -> folder.getFileName().toString().matches("[a-z]+-[0-9a-f-]{36}"))
          .sorted(Comparator.comparingLong(folder -> -folder.toFile().lastModified()))
          .skip(KEPT_FOLDERS)
          .forEach(old -> new WorkerFolder(old).delete());
    }
  }

  Path folder() {
    return folder;
  }

  /** Returns a file's content, or empty if there is none. */
  public Optional<byte[]> read(String name) {
    try {
      return Optional.of(Files.readAllBytes(folder.resolve(name)));
    } catch (IOException absent) {
      return Optional.empty();
    }
  }

  /** Writes a file whole, or not at all. */
  public void write(String name, byte[] content) {
    put(name, part -> Files.write(part, content));
  }

  /** Fills a new file. */
  interface Writer {
    void write(Path part) throws IOException;
  }

  void put(String name, Writer writer) {
    Path part = folder.resolve(UUID.randomUUID() + ".part");
    try {
      writer.write(part);
      part.toFile().setWritable(true);
      try (FileChannel written = FileChannel.open(part, StandardOpenOption.WRITE)) {
        written.force(true);
      }
      Files.move(part, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      part.toFile().delete(); // The next worker starts without it, and tries again.
    }
  }

  void delete() {
    new WorkerFolder(folder).delete();
  }
}
