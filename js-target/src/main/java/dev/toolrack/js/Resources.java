package dev.toolrack.js;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import org.graalvm.polyglot.Source;

/** Reads the JavaScript files of this package. */
final class Resources {
  private Resources() {}

  static Source source(String name) {
    return Source.newBuilder("js", text(name), name).buildLiteral();
  }

  static String text(String name) {
    try (InputStream in = Resources.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IllegalStateException(name + " is missing from the jar of toolrack-js-target");
      }
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
