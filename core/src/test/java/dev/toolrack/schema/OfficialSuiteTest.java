package dev.toolrack.schema;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the JSON Schema organisation's test suite through the public API. */
class OfficialSuiteTest {
  private static final String PLACE = "/properties/value";

  @ParameterizedTest
  @CsvSource({
    "draft2020-12, https://json-schema.org/draft/2020-12/schema, 1299, 1110",
    "draft7, http://json-schema.org/draft-07/schema#, 927, 850"
  })
  void everyTestAgreesOrItsSchemaIsRefusedWithAReason(
      String folder, String dialect, int total, int agreeing) throws IOException {
    List<String> wrong = new ArrayList<>();
    Map<String, Integer> refused = new TreeMap<>();
    int agreed = 0;
    for (JsonNode group : groups(folder)) {
      InputSchema schema;
      try {
        schema = InputSchema.fromJson(asParameter(group.get("schema"), dialect));
      } catch (DefinitionException e) {
        Matcher reason =
            Pattern.compile(
                    "has (\\S+) at #\\S*, which (is \\w+ \\w+|points outside|names neither)")
                .matcher(e.getMessage());
        assertThat(reason.find()).as(e.getMessage()).isTrue();
        refused.merge(reason.group(1), group.get("tests").size(), Integer::sum);
        continue;
      }
      for (JsonNode test : group.get("tests")) {
        JsonNode arguments = JsonNodeFactory.instance.objectNode().set("value", test.get("data"));
        if (schema.validate(arguments).isEmpty() == test.get("valid").booleanValue()) {
          agreed++;
        } else {
          wrong.add(group.get("description") + " / " + test.get("description"));
        }
      }
    }
    System.out.println(folder + ": " + agreed + " agree; refused: " + refused);

    assertThat(wrong).isEmpty();
    assertThat(agreed + refused.values().stream().mapToInt(n -> n).sum()).isEqualTo(total);
    assertThat(agreed).isGreaterThanOrEqualTo(agreeing);
  }

  private static List<JsonNode> groups(String folder) throws IOException {
    Path suite = Path.of(System.getProperty("toolrack.corpus", "no-corpus"), "json-schema-suite");
    assumeTrue(
        Files.isDirectory(suite) || "true".equals(System.getenv("CI")),
        "set -Dtoolrack.corpus to run the official suite");
    List<JsonNode> groups = new ArrayList<>();
    try (Stream<Path> files = Files.list(suite.resolve(folder))) {
      for (Path file : files.sorted().toList()) {
        Json.parse(Files.readAllBytes(file)).forEach(groups::add);
      }
    }
    return groups;
  }

  /** A tool's schema has an object at its root, so the suite's becomes that of one parameter. */
  private static JsonNode asParameter(JsonNode schema, String dialect) {
    ObjectNode root =
        JsonNodeFactory.instance.objectNode().put("$schema", dialect).put("type", "object");
    JsonNode moved = schema.deepCopy();
    if (moved instanceof ObjectNode object) {
      Stream.of("$schema", "$id").filter(object::has).forEach(k -> root.set(k, object.remove(k)));
    }
    rebase(moved, root.path("$id").asText());
    root.putObject("properties").set("value", moved);
    return root;
  }

  private static void rebase(JsonNode schema, String id) {
    if (schema.path("$ref").isTextual()) {
      String[] parts = (schema.get("$ref").textValue() + "#").split("#", -1);
      if ((parts[0].isEmpty() || parts[0].equals(id))
          && (parts[1].isEmpty() || parts[1].startsWith("/"))) {
        ((ObjectNode) schema).put("$ref", parts[0] + "#" + PLACE + parts[1]);
      }
    }
    for (JsonNode child : schema) {
      if (child != schema.get("enum") && child != schema.get("const")) {
        rebase(child, id);
      }
    }
  }
}
