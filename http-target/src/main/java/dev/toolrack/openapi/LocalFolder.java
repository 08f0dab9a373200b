package dev.toolrack.openapi;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/**
 * The folder of a document that was read from a file.
 *
 * @param folder a real path, without links
 */
record LocalFolder(Path folder) implements Folder {
  private static final String UNREADABLE = "is to a file that cannot be read";

  /** Reads one byte more than the limit, which shows that a file is over it. */
  static byte[] bytesOf(Path file, int maxBytes) throws IOException {
    try (InputStream in = Files.newInputStream(file)) {
      return in.readNBytes((int) Math.min(maxBytes + 1L, Integer.MAX_VALUE));
    }
  }

  String addressOf(Path file) {
    return folder.toUri().relativize(file.toUri()).getRawPath();
  }

  @Override
  public String locate(String address) {
    if (Documents.isRemote(address)) {
      throw new UnusableException("is remote, and is never fetched");
    }
    try {
      // Checked before the file is touched, and again once links are followed.
      Path file = folder.resolve(Documents.decode(address)).normalize();
      if (!file.startsWith(folder) || !file.toRealPath().startsWith(folder)) {
        throw new UnusableException("leaves the document's folder");
      }
      if (!Files.isRegularFile(file)) {
        throw new UnusableException("is not to a file");
      }
      return addressOf(file.toRealPath());
    } catch (IOException | InvalidPathException e) {
      throw new UnusableException(UNREADABLE);
    }
  }

  @Override
  public byte[] read(String located, int maxBytes) {
    try {
      return bytesOf(folder.resolve(Documents.decode(located)), maxBytes);
    } catch (IOException | InvalidPathException e) {
      throw new UnusableException(UNREADABLE);
    }
  }
}
