package dev.toolrack.sandbox;

import java.io.File;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Finds the jars and folders that a worker needs.
 *
 * <p>It asks the class loader, because {@code java.class.path} is the launcher's own under Maven or
 * an application server. That also keeps the host's other libraries out of the worker.
 */
final class WorkerClassPath {
  private WorkerClassPath() {}

  /** Returns the value for {@code -cp}. */
  static String of(Language language) throws IOException {
    Set<String> entries = new LinkedHashSet<>();
    ClassLoader loader = language.mainClass().getClassLoader();
    entries.add(locate(loader, language.mainClass().getName()));
    entries.add(locate(loader, WorkerLoop.class.getName()));
    for (String className : language.libraries()) {
      entries.add(locate(loader, className));
    }
    return String.join(File.pathSeparator, entries);
  }

  private static String locate(ClassLoader loader, String className) throws IOException {
    String resource = className.replace('.', '/') + ".class";
    URL url = loader.getResource(resource);
    if (url == null) {
      throw new IOException(
          "a worker needs " + className + ", which is missing; check for an excluded dependency");
    }
    if (url.openConnection() instanceof JarURLConnection jar) {
      return file(jar.getJarFileURL()).toString();
    }
    Path root = file(url);
    for (int depth = Path.of(resource).getNameCount(); depth > 0; depth--) {
      root = root.resolve("..");
    }
    return root.normalize().toString();
  }

  private static Path file(URL url) throws IOException {
    if (!url.getProtocol().equals("file")) {
      throw new IOException("a worker needs a plain jar or folder, and cannot read " + url);
    }
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException e) {
      throw new IOException("a worker cannot read " + url, e);
    }
  }
}
