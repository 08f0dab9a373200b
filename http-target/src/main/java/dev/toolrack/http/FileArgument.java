package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLDecoder;
import java.util.Base64;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bytes that an argument holds as Base64, or as a data URL that may name and type them. */
final class FileArgument {
  private static final Pattern DATA_URL =
      Pattern.compile(
          "(?i)data:([\\w.+-]{1,127}/[\\w.+-]{1,127})?((?:;[^;,]{1,1024}){0,8});base64,");
  private static final Pattern NAME = Pattern.compile(";(?:file)?name=([^;]+)");

  final byte[] bytes;
  final @Nullable String filename;
  private final @Nullable String contentType;

  private FileArgument(byte[] bytes, @Nullable String contentType, @Nullable String filename) {
    this.bytes = bytes;
    this.contentType = contentType;
    this.filename = filename;
  }

  static FileArgument of(JsonNode value, Placeholder source) {
    if (!value.isTextual()) {
      throw source.refuse("must be a string of Base64");
    }
    String text = value.textValue();
    Matcher url = DATA_URL.matcher(text);
    try {
      if (!url.lookingAt()) {
        return new FileArgument(decode(text), null, null);
      }
      Matcher name = NAME.matcher(url.group(2));
      String filename =
          name.find() ? URLDecoder.decode(name.group(1).replace("+", "%2B"), UTF_8) : null;
      if (filename != null && (filename.contains("/") || filename.contains("\\"))) {
        throw source.refuse("must name a file without a folder");
      }
      return new FileArgument(decode(text.substring(url.end())), url.group(1), filename);
    } catch (IllegalArgumentException e) {
      throw source.refuse(
          "must be Base64, or a data URL such as data:image/png;name=a.png;base64,iVBORw==");
    }
  }

  /** The MIME decoder would take line breaks too, but it skips every other fault in silence. */
  private static byte[] decode(String text) {
    return Base64.getDecoder().decode(text.replace("\r", "").replace("\n", ""));
  }

  /** Returns the type that the definition states, or else the one that came with the bytes. */
  String contentType(@Nullable String stated) {
    return stated != null
        ? stated
        : Objects.requireNonNullElse(contentType, "application/octet-stream");
  }
}
