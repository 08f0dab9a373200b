package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.jdbc.JdbcStore;
import dev.toolrack.jdbc.MasterKey;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;

/** The master key of a home folder, in a file that only its owner can read. */
final class KeyFile {
  /** A file's lock keeps out other processes, and this keeps out other threads. */
  private static final Object TURN = new Object();

  private final Path folder;
  private final Path current;
  private final Path next;

  KeyFile(Path folder) {
    this.folder = folder;
    this.current = folder.resolve("master.key");
    this.next = folder.resolve("master.key.new");
  }

  /**
   * Returns the settings of a store with this key. One is made unless the store is already there.
   */
  JdbcStore.Builder storeFor(Path database) {
    if (!Files.exists(current)) {
      locked(() -> createFor(database));
    }
    // A rotation that was cut short may have left the store with either key.
    Optional<MasterKey> pending = read(next);
    JdbcStore.Builder store = JdbcStore.builder(read(current).orElseThrow(() -> missing(database)));
    pending.ifPresent(store::otherKey);
    return store;
  }

  private void createFor(Path database) throws IOException {
    if (!Files.exists(current) && !Files.exists(database)) {
      write(MasterKey.generate(), current);
    }
  }

  private CommandException missing(Path database) {
    return new CommandException(
        current
            + " is missing, and "
            + database.getFileName()
            + " opens only with its key. Restore the file, or set TOOLRACK_MASTER_KEY.");
  }

  /**
   * Gives the store a new key. That is on disk before the store has it, so a crash loses nothing.
   */
  void rotate(Path database) {
    locked(
        () -> {
          createFor(database);
          MasterKey oldKey = read(current).orElseThrow(() -> missing(database));
          Optional<MasterKey> pending = read(next);
          MasterKey newKey = pending.orElseGet(MasterKey::generate);
          try (JdbcStore store = JdbcStore.builder(oldKey).otherKey(newKey).open(database)) {
            if (pending.isEmpty()) {
              write(newKey, next);
            }
            store.rotateKey(newKey);
          }
          Files.move(next, current, StandardCopyOption.ATOMIC_MOVE);
          syncFolder();
        });
  }

  Path path() {
    return current;
  }

  static MasterKey parse(String text, String source) {
    try {
      return MasterKey.parse(text);
    } catch (IllegalArgumentException e) {
      throw new CommandException(
          source
              + " is not a master key, which is 44 characters as from 'openssl rand -base64 32'.");
    }
  }

  private static Optional<MasterKey> read(Path file) {
    try {
      return Optional.of(parse(new String(Files.readAllBytes(file), UTF_8), file.toString()));
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  /** A temporary file is its owner's alone, and moving it lets no one read half a key. */
  private void write(MasterKey key, Path file) throws IOException {
    Path temporary = Files.createTempFile(folder, "master", ".tmp");
    try {
      Files.writeString(
          temporary, key.toText() + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      syncFolder();
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private void syncFolder() throws IOException {
    if (isPosix(folder)) {
      try (FileChannel channel = FileChannel.open(folder)) {
        channel.force(true);
      }
    }
  }

  private static boolean isPosix(Path folder) {
    return folder.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  private void locked(Change change) {
    synchronized (TURN) {
      try {
        createPrivate(folder);
        try (FileChannel lock =
            FileChannel.open(
                folder.resolve("master.lock"),
                StandardOpenOption.CREATE,
                StandardOpenOption.WRITE)) {
          lock.lock();
          change.apply();
        }
      } catch (IOException e) {
        throw new UncheckedIOException("cannot write in TOOLRACK_HOME, " + folder + ": " + e, e);
      }
    }
  }

  /** Makes a folder, and any that it is in, for their owner alone. */
  static void createPrivate(Path folder) throws IOException {
    if (Files.isDirectory(folder)) { // It may be a link to one.
      return;
    }
    if (isPosix(folder)) {
      Files.createDirectories(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
    } else {
      Files.createDirectories(folder);
    }
  }

  private interface Change {
    void apply() throws IOException;
  }
}
