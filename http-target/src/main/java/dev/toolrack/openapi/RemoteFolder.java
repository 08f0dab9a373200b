package dev.toolrack.openapi;

import dev.toolrack.DefinitionException;
import java.net.URI;
import java.util.Set;
import java.util.regex.Pattern;

/** The folder of a downloaded document: the URLs of its origin that start as its own does. */
final class RemoteFolder implements Folder {
  private static final int MAX_FILES = 2_000;

  /** Some server takes each of these for a way up, even when it is percent-encoded. */
  private static final Pattern WAY_UP = Pattern.compile("(^|/)\\.\\.|[\\\\;%\\p{Cntrl}]");

  /** The statuses that asking again would not change. */
  private static final Set<Integer> MISSING = Set.of(400, 401, 403, 404, 410);

  private final Download download;
  private final URI folder;
  private int files;

  RemoteFolder(Download download, URI document) {
    this.download = download;
    this.folder = document.resolve(document.getRawPath().isEmpty() ? "/" : "./");
  }

  String addressOf(URI url) {
    String path = url.getRawPath();
    return path.substring(Math.min(path.length(), folder.getRawPath().length()))
        + (url.getRawQuery() == null ? "" : "?" + url.getRawQuery().replace("/", "%2F"));
  }

  @Override
  public String locate(String address) {
    URI url = Download.resolve(folder, address);
    if (url == null) {
      throw new UnusableException("is not a valid URL");
    }
    if (!Download.isSameOrigin(folder, url)) {
      throw new UnusableException("is to another origin, and is never fetched");
    }
    if (!holds(url)) {
      throw new UnusableException("leaves the document's folder");
    }
    return addressOf(url);
  }

  private boolean holds(URI url) {
    return Download.isSameOrigin(folder, url)
        && url.getRawPath().startsWith(folder.getRawPath())
        && !WAY_UP.matcher(url.getPath().substring(folder.getPath().length())).find();
  }

  /** A failure that may pass ends the import, because importing again would remove tools for it. */
  @Override
  public byte[] read(String located, int maxBytes) {
    if (++files > MAX_FILES) {
      throw new DefinitionException(
          "the document refers to more than "
              + MAX_FILES
              + " files. Bundle them into one, or download them and import the file.");
    }
    Download.Fetched file = download.within(URI.create(folder + located), this::holds);
    if (file.redirect() != null) {
      throw new UnusableException("is redirected out of the document's folder");
    }
    if (MISSING.contains(file.status())) {
      throw new UnusableException("is to a file for which the server answers " + file.status());
    }
    return file.bytes(ImportedNames.quote(located));
  }
}
