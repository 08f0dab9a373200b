package dev.toolrack.python;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;

/** Compiled modules as a zip file, whose checksums show damage. The code is Latin-1 text. */
final class CompiledModules {
  private CompiledModules() {}

  static byte[] write(Map<String, String> modules) {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(file)) {
      for (Map.Entry<String, String> module : modules.entrySet()) {
        zip.putNextEntry(new ZipEntry(module.getKey()));
        zip.write(module.getValue().getBytes(ISO_8859_1));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file.toByteArray();
  }

  /** Returns no module for a damaged file. */
  static Map<String, String> read(byte[] file) {
    Map<String, String> modules = new HashMap<>();
    try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(file))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        modules.put(entry.getName(), new String(zip.readAllBytes(), ISO_8859_1));
      }
      return modules;
    } catch (IOException damaged) {
      return Map.of();
    }
  }
}
