package dev.toolrack.sandbox;

import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the jars and folders that a worker needs.
 *
 * <p>It asks the class loader, because {@code java.class.path} is the launcher's own under Maven or
 * Spring Boot, and empty on the module path. That also keeps the host's other libraries out of the
 * worker.
 */
final class WorkerClassPath {
  private final ClassLoader loader;
  private final Path folder;
  private final Map<String, Path> copies = new HashMap<>();

  private WorkerClassPath(ClassLoader loader, Path folder) {
    this.loader = loader;
    this.folder = folder;
  }

  /**
   * A class path.
   *
   * @param jars the libraries that it starts with, as far as they are jars that stay in place
   */
  record Entries(List<Path> all, List<Path> jars) {}

  /** Returns the class path, having put in the folder what is not already a file. */
  static Entries of(Language language, WorkerFolder folder) throws IOException {
    WorkerClassPath finder =
        new WorkerClassPath(language.mainClass().getClassLoader(), folder.path());
    Set<Path> entries = new LinkedHashSet<>();
    for (String className : language.libraries()) {
      entries.add(finder.locate(className));
    }
    List<Path> jars =
        entries.stream()
            .takeWhile(entry -> Files.isRegularFile(entry) && !entry.startsWith(folder.path()))
            .toList();
    entries.add(finder.locate(language.mainClass().getName()));
    entries.add(finder.locate(WorkerLoop.class.getName()));
    entries.add(finder.declare(language.services()));
    return new Entries(List.copyOf(entries), jars);
  }

  /** Shading keeps only one of the service files that have the same name, unless told to merge. */
  private Path declare(Map<String, List<String>> services) throws IOException {
    Path root = folder.resolve("services");
    Path files = Files.createDirectories(root.resolve("META-INF").resolve("services"));
    for (Map.Entry<String, List<String>> service : services.entrySet()) {
      Files.write(files.resolve(service.getKey()), service.getValue());
    }
    return root;
  }

  private Path locate(String className) throws IOException {
    String resource = className.replace('.', '/') + ".class";
    URL url = loader.getResource(resource);
    if (url == null) {
      throw new IOException(
          "a worker needs " + className + ", which is missing; check for an excluded dependency");
    }
    if (url.openConnection() instanceof JarURLConnection connection) {
      URL jar = connection.getJarFileURL();
      return jar.getProtocol().equals("file") ? file(jar) : copy(jar);
    }
    Path root = file(url);
    for (int depth = Path.of(resource).getNameCount(); depth > 0; depth--) {
      root = root.resolve("..");
    }
    return root.normalize();
  }

  /** Only the host's launcher can open a jar inside another. */
  private Path copy(URL jar) throws IOException {
    Path copy = copies.get(jar.toString());
    if (copy == null) {
      copy = folder.resolve(copies.size() + ".jar");
      try (InputStream in = jar.openStream()) {
        Files.copy(in, copy);
      }
      copies.put(jar.toString(), copy);
    }
    return copy;
  }

  private static Path file(URL url) throws IOException {
    if (!url.getProtocol().equals("file")) {
      throw new IOException("a worker needs a jar or a folder, and cannot read " + url);
    }
    try {
      return Path.of(url.toURI());
    } catch (URISyntaxException e) {
      throw new IOException("a worker cannot read " + url, e);
    }
  }
}
