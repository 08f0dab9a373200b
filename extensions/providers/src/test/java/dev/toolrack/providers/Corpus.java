package dev.toolrack.providers;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImporter;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The public schemas, read in place. A test that asks for them is skipped if they are missing. */
public final class Corpus {
  private Corpus() {}

  public static List<Tool> importedTools() throws IOException {
    List<Tool> tools = new ArrayList<>();
    for (Path document : files("openapi")) {
      tools.addAll(
          OpenApiImporter.named("Api")
              .baseUrl(URI.create("http://localhost"))
              .read(document)
              .connector()
              .tools());
    }
    return tools;
  }

  public static List<InputSchema> suiteSchemas() throws IOException {
    List<InputSchema> schemas = new ArrayList<>();
    forEachSuiteGroup((group, forms) -> schemas.addAll(forms));
    return schemas;
  }

  /** Passes on each group of the JSON Schema test suite, with its schema as tools can have it. */
  public static void forEachSuiteGroup(BiConsumer<JsonNode, List<InputSchema>> action)
      throws IOException {
    for (String draft : List.of("draft2020-12", "draft7")) {
      for (Path file : files("json-schema-suite/" + draft)) {
        for (JsonNode group : Json.parse(Files.readAllBytes(file))) {
          action.accept(group, forms(group.path("schema"), draft));
        }
      }
    }
  }

  private static List<Path> files(String folder) throws IOException {
    Path path = Path.of(System.getProperty("toolrack.corpus", "no-corpus"), folder);
    assumeTrue(
        Files.isDirectory(path) || "true".equals(System.getenv("CI")),
        "set -Dtoolrack.corpus to render the public schemas");
    try (Stream<Path> files = Files.list(path)) {
      return files.filter(file -> file.toString().matches(".*\\.(json|yaml)")).sorted().toList();
    }
  }

  /** Returns the schema as a root and as a parameter, where a tool can have it so. */
  private static List<InputSchema> forms(JsonNode schema, String draft) {
    ObjectNode root = ApiFormat.object();
    ObjectNode parameter = ApiFormat.object().put("type", "object");
    if (schema instanceof ObjectNode object) {
      root.setAll(object);
    }
    parameter
        .putObject("properties")
        .set(
            "v",
            schema instanceof ObjectNode object ? object.deepCopy().without("$schema") : schema);
    List<InputSchema> forms = new ArrayList<>();
    for (ObjectNode form : List.of(root.put("type", "object"), parameter)) {
      try {
        forms.add(
            InputSchema.fromJson(
                draft.equals("draft7")
                    ? form.put("$schema", "http://json-schema.org/draft-07/schema#")
                    : form));
      } catch (DefinitionException refusedAtRegistration) {
        continue;
      }
    }
    return forms;
  }
}
