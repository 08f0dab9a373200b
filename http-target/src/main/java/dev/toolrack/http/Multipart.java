package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A multipart body, as RFC 7578 has it. Each field gives one part, or one for each item. */
record Multipart(String contentType, Pairs fields, boolean omitEmpty) implements BodyTemplate {
  @Override
  public @Nullable Body render(PlaceholderValues values) {
    // Random, so that no value can be written to contain it.
    Writer out = new Writer("toolrack" + UUID.randomUUID().toString().replace("-", ""));
    for (Pairs.Pair field : fields.pairs()) {
      Placeholder sole = requireNonNull(field.value()).sole();
      Encoding encoding = sole == null ? Encoding.NONE : sole.encoding();
      String type = encoding.contentType();
      if (sole != null && encoding.style() == ValueStyle.BASE64) {
        for (JsonNode item : PlaceholderValues.items(values.get(sole))) {
          FileArgument file = FileArgument.of(item, sole);
          values.coverage().written(sole);
          out.part(
              field.name(),
              file.filename != null ? file.filename : field.name(),
              file.contentType(type),
              file.bytes);
        }
      } else if (sole != null && encoding.style() == ValueStyle.PLAIN) {
        values.name(field.name(), field.value());
        for (JsonNode item : PlaceholderValues.items(values.get(sole))) {
          String text = values.encode(sole, item, Escape.VERBATIM);
          out.text(field.name(), type == null && item.isContainerNode() ? JSON : type, text);
        }
      } else {
        String partType = type == null && encoding.style() == ValueStyle.JSON ? JSON : type;
        fields.expand(field, values, (name, text) -> out.text(name, partType, text));
      }
    }
    return omitEmpty && out.bytes.size() == 0 ? null : out.finish(contentType);
  }

  private static final class Writer {
    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final String boundary;

    Writer(String boundary) {
      this.boundary = boundary;
    }

    void text(String name, @Nullable String type, String text) {
      part(name, null, type, text.getBytes(UTF_8));
    }

    void part(String name, @Nullable String filename, @Nullable String type, byte[] content) {
      write("--" + boundary + "\r\nContent-Disposition: form-data; name=" + quote(name));
      write(filename == null ? "" : "; filename=" + quote(filename));
      write(type == null ? "" : "\r\nContent-Type: " + type);
      write("\r\n\r\n");
      bytes.writeBytes(content);
      write("\r\n");
    }

    Body finish(String contentType) {
      write("--" + boundary + "--\r\n");
      return new Body(contentType + "; boundary=" + boundary, bytes.toByteArray());
    }

    /** Escapes as browsers do, and a backslash too, which some servers read as an escape. */
    private static String quote(String name) {
      return '"'
          + name.replace("\"", "%22").replace("\r", "%0D").replace("\n", "%0A").replace("\\", "%5C")
          + '"';
    }

    private void write(String text) {
      bytes.writeBytes(text.getBytes(UTF_8));
    }
  }
}
