package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;

/**
 * The folder of a document that was read from the class path.
 *
 * @param prefix what the names of its resources start with: nothing, or a path that ends in a slash
 */
record ResourceFolder(ClassLoader loader, String prefix) implements Folder {
  /** Reads one byte more than the limit, which shows that a resource is over it. */
  byte[] bytesOf(String name, int maxBytes) throws IOException {
    try (InputStream in = loader.getResourceAsStream(prefix + name)) {
      if (in == null) {
        throw new FileNotFoundException("it is not on the class path");
      }
      return in.readNBytes((int) Math.min(maxBytes + 1L, Integer.MAX_VALUE));
    }
  }

  static String addressOf(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
  }

  @Override
  public String locate(String address) {
    if (Documents.isRemote(address)) {
      throw new UnusableException("is remote, and is never fetched");
    }
    String name = Documents.decode(address);
    String plain = URI.create(addressOf(name)).normalize().getRawPath();
    if (name.startsWith("/") || name.contains("\\") || (plain + "/").startsWith("../")) {
      throw new UnusableException("leaves the document's folder");
    }
    return plain;
  }

  @Override
  public byte[] read(String located, int maxBytes) {
    try {
      return bytesOf(Documents.decode(located), maxBytes);
    } catch (IOException e) {
      throw new UnusableException("is to a file that cannot be read");
    }
  }
}
