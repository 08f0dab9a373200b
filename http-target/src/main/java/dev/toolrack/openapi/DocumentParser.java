package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.yaml.YamlReader;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.Reader;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** Reads the bytes of one file, and tells OpenAPI from what is often mistaken for it. */
final class DocumentParser {
  private DocumentParser() {}

  /** Throws {@link DefinitionException} with words that go on from "the document". */
  static JsonNode parse(byte[] bytes) {
    try {
      int first = firstCharacter(bytes);
      if (first == '<') {
        throw new DefinitionException(
            "is HTML or XML, not OpenAPI. If it is a page of documentation, look on it for a link to the JSON or YAML.");
      }
      return first == '{' ? Json.parse(bytes) : YamlReader.read(reader(bytes));
    } catch (JsonException e) {
      throw new DefinitionException("is " + e.getMessage());
    } catch (IOException e) {
      throw new DefinitionException(YamlReader.NOT_UNICODE);
    }
  }

  private static Reader reader(byte[] bytes) {
    return new UnicodeReader(new ByteArrayInputStream(bytes));
  }

  private static int firstCharacter(byte[] bytes) throws IOException {
    Reader text = new BufferedReader(reader(bytes));
    int c = text.read();
    while (Character.isWhitespace(c)) {
      c = text.read();
    }
    return c;
  }

  static boolean isSwagger2(JsonNode root) {
    return !root.has("openapi") && root.path("swagger").asText().matches("2(\\.0){0,2}");
  }

  static void requireKnownVersion(JsonNode root) {
    String version = root.path("openapi").asText();
    if (isSwagger2(root) || version.matches("3\\.[012](\\.\\d+.*)?")) {
      return;
    }
    String problem;
    if (root.has("openapi")) {
      problem =
          "is OpenAPI "
              + ImportedNames.quote(version)
              + ". The versions read are Swagger 2.0, 3.0, 3.1 and 3.2.";
    } else if (root.has("swagger") || root.has("swaggerVersion")) {
      String stated = root.path("swagger").asText(root.path("swaggerVersion").asText());
      problem =
          "is Swagger "
              + ImportedNames.quote(stated)
              + ". Convert it to Swagger 2.0 or OpenAPI 3 first.";
    } else if (root.has("asyncapi")) {
      problem = "is AsyncAPI, not OpenAPI.";
    } else if (root.has("item") && root.has("info")) {
      problem = "is a Postman collection, not OpenAPI. Convert it to OpenAPI 3 first.";
    } else if (root.has("$schema")) {
      problem = "is a JSON Schema, not OpenAPI.";
    } else if (root.has("configuration") || root.path(0).has("configuration")) {
      problem = "holds tool definitions, not OpenAPI.";
    } else {
      problem =
          root.isMissingNode()
              ? "is empty."
              : "is not OpenAPI: it has no \"openapi\" field at its top.";
    }
    throw new DefinitionException(problem);
  }
}
