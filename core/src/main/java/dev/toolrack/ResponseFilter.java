package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which part of a JSON result is kept: a definition's or an override's {@code response}. Immutable,
 * with value equality.
 *
 * <p>A path is names with dots between them, such as {@code user.login}, and passes through arrays.
 *
 * @param path leads to the part that becomes the result; empty for the whole
 * @param fields the paths that are kept within that part; empty for all of it
 */
public record ResponseFilter(String path, List<String> fields) {

  /**
   * Copies the list.
   *
   * @throws DefinitionException for a path that is malformed
   */
  public ResponseFilter {
    fields = List.copyOf(new LinkedHashSet<>(fields));
    fields.forEach(ResponseFilter::check);
    if (!path.isEmpty()) {
      check(path);
    }
  }

  /** Keeps what is at a path. */
  public static ResponseFilter at(String path) {
    return new ResponseFilter(path, List.of());
  }

  /** Keeps these fields of the whole result. */
  public static ResponseFilter keeping(String... fields) {
    return new ResponseFilter("", List.of(fields));
  }

  /**
   * Reads the form {@code {"path": "data.items", "fields": ["id"]}}, in which both are optional.
   *
   * @throws DefinitionException naming the field and the fix
   */
  public static ResponseFilter fromJson(JsonNode json) {
    if (!json.isObject()) {
      throw new DefinitionException("response must be an object with a path, fields or both.");
    }
    Configuration given = new Configuration("", "response.", json).allowOnly("path", "fields");
    return new ResponseFilter(given.optionalString("path").orElse(""), given.strings("fields"));
  }

  private static void check(String path) {
    if (path.startsWith("$.")
        || path.contains("[]")
        || path.contains("[*]")
        || List.of(path.split("\\.", -1)).contains("")) {
      throw new DefinitionException(
          "response has the path "
              + Text.quote(path)
              + ". Write names with dots between them, as in user.login. Arrays need no step.");
    }
  }

  /** Returns the form that {@link #fromJson} reads. */
  public ObjectNode toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (!path.isEmpty()) {
      json.put("path", path);
    }
    if (!fields.isEmpty()) {
      fields.forEach(json.putArray("fields")::add);
    }
    return json;
  }

  /**
   * Returns a result with its JSON parts filtered. Its note names any field that was found nowhere.
   * An error, text and bytes stay as they are.
   *
   * @throws ToolException if there is nothing at the path
   */
  public ToolResult apply(ToolResult result) {
    List<Content> body = new ArrayList<>(result.body());
    Set<String> notes = new LinkedHashSet<>();
    body.replaceAll(part -> part.kind() == Content.Kind.JSON ? filter(part, notes) : part);
    ToolResult filtered = body.equals(result.body()) ? result : result.withBody(body);
    for (String note : notes) {
      filtered = filtered.withNote(note);
    }
    return filtered;
  }

  private Content filter(Content part, Set<String> notes) {
    JsonNode whole = Json.parse(part.text());
    JsonNode chosen = path.isEmpty() ? whole : JsonPaths.follow(whole, path);
    if (chosen.isMissingNode()) {
      List<String> names = whole.properties().stream().map(Map.Entry::getKey).limit(20).toList();
      throw new ToolException(
          "The tool ran, but its result has nothing at "
              + Text.quote(path)
              + "."
              + (names.isEmpty() ? "" : " It has " + Json.write(names) + "."));
    }
    JsonNode kept = fields.isEmpty() ? chosen : JsonPaths.keep(chosen, fields);
    List<String> absent =
        fields.stream().filter(field -> JsonPaths.follow(chosen, field).isMissingNode()).toList();
    if (!absent.isEmpty()) {
      notes.add("The result does not have these fields: " + String.join(", ", absent) + ".");
    }
    if (!whole.path("errors").isEmpty()
        && !path.startsWith("errors")
        && !(path.isEmpty() && kept.has("errors"))) {
      notes.add("The result also lists errors, which are not shown. It may be incomplete.");
    }
    Content filtered = Content.writtenJson(Json.write(kept));
    return part.uri().map(filtered::withUri).orElse(filtered);
  }
}
