package dev.toolrack.mcp.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** An argument that its schema marks with {@code x-mcp-header}. */
public record HeaderParameter(String header, List<String> path) {
  /** Starts a header's value that is in Base64. */
  public static final String BASE64_START = "=?base64?";

  /** Ends such a value. */
  public static final String BASE64_END = "?=";

  public static List<HeaderParameter> allOf(JsonNode schema) {
    List<HeaderParameter> found = new ArrayList<>();
    collect(schema, List.of(), found);
    return List.copyOf(found);
  }

  private static void collect(JsonNode schema, List<String> path, List<HeaderParameter> found) {
    for (Map.Entry<String, JsonNode> property : schema.path("properties").properties()) {
      List<String> deeper = Stream.concat(path.stream(), Stream.of(property.getKey())).toList();
      String name = property.getValue().path("x-mcp-header").textValue();
      if (name != null) {
        found.add(new HeaderParameter("Mcp-Param-" + name, deeper));
      }
      collect(property.getValue(), deeper, found);
    }
  }

  /** Returns text as a header can hold it. */
  public static String encode(String text) {
    boolean plain =
        text.chars().allMatch(c -> c >= ' ' && c <= '~')
            && text.equals(text.strip())
            && !(text.startsWith(BASE64_START) && text.endsWith(BASE64_END));
    return plain
        ? text
        : BASE64_START + Base64.getEncoder().encodeToString(text.getBytes(UTF_8)) + BASE64_END;
  }
}
