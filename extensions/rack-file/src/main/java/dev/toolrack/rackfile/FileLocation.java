package dev.toolrack.rackfile;

import dev.toolrack.DefinitionException;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;

/** Where a file is: on a disk, or on the class path. */
sealed interface FileLocation {
  /** Returns its name for a message. */
  String label();

  /** Returns its name without any folder. */
  String fileName();

  /** Returns the file at a path that is relative to this one's folder. */
  FileLocation sibling(String path);

  boolean exists();

  InputStream open() throws IOException;

  OpenApiImport importWith(OpenApiImporter importer);

  /** Reads no more of a file than it takes to see that it is too large. */
  default byte[] bytes(int maxMebibytes) {
    int limit = maxMebibytes << 20;
    try (InputStream in = open()) {
      byte[] bytes = in.readNBytes(limit + 1);
      if (bytes.length > limit) {
        throw new DefinitionException(
            label() + " is larger than " + maxMebibytes + " MiB. Split it.");
      }
      return bytes;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + label() + ": " + e, e);
    }
  }

  record OnDisk(Path path) implements FileLocation {
    @Override
    public String label() {
      return path.toString();
    }

    @Override
    public String fileName() {
      return String.valueOf(path.getFileName());
    }

    @Override
    public FileLocation sibling(String relative) {
      try {
        return new OnDisk(path.resolveSibling(relative));
      } catch (InvalidPathException e) {
        throw new DefinitionException("that is not a path: " + e.getReason() + ".");
      }
    }

    @Override
    public boolean exists() {
      return Files.isRegularFile(path);
    }

    @Override
    public InputStream open() throws IOException {
      return Files.newInputStream(path);
    }

    @Override
    public OpenApiImport importWith(OpenApiImporter importer) {
      return importer.read(path);
    }
  }

  record OnClassPath(ClassLoader loader, String name) implements FileLocation {
    @Override
    public String label() {
      return "classpath:" + name;
    }

    @Override
    public String fileName() {
      return name.substring(name.lastIndexOf('/') + 1);
    }

    /** A jar finds an entry only by its exact name, so the dots are resolved here. */
    @Override
    public FileLocation sibling(String relative) {
      String folder = relative.startsWith("/") ? "" : name.substring(0, name.lastIndexOf('/') + 1);
      Deque<String> names = new ArrayDeque<>();
      for (String step : (folder + relative).split("/", -1)) {
        if (step.equals("..")) {
          if (names.pollLast() == null) {
            throw new DefinitionException(relative + " is outside the class path.");
          }
        } else if (!step.isEmpty() && !step.equals(".")) {
          names.add(step);
        }
      }
      return new OnClassPath(loader, String.join("/", names));
    }

    @Override
    public boolean exists() {
      return loader.getResource(name) != null;
    }

    @Override
    public InputStream open() throws IOException {
      InputStream in = loader.getResourceAsStream(name);
      if (in == null) {
        throw new NoSuchFileException(name);
      }
      return in;
    }

    @Override
    public OpenApiImport importWith(OpenApiImporter importer) {
      return importer.readResource(loader, name);
    }
  }
}
