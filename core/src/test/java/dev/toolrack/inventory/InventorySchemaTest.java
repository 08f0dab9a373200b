package dev.toolrack.inventory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.toolrack.Caller;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Parameter;
import dev.toolrack.SideEffect;
import dev.toolrack.Target;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The inventory's JSON Schema, and generated inventories as networknt judges them under it. */
class InventorySchemaTest {
  private static final SchemaRegistry REGISTRY =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);
  private static final Schema JUDGE = REGISTRY.getSchema(Inventory.schemaJson());

  private record Unused(String type) implements Target {
    @Override
    public ToolHandler bind(Tool tool) {
      return call -> {
        throw new AssertionError("an inventory runs no tool");
      };
    }
  }

  @Test
  void generatedInventoriesHoldNoContentAndIgnoreTheOrderOfRegistration() {
    Random random = new Random(6);
    for (int run = 0; run < 200; run++) {
      String marker = "marker" + Long.toString(random.nextLong() >>> 1, 36);
      Map<String, Tool> byName = new HashMap<>();
      IntStream.range(0, 1 + random.nextInt(12))
          .mapToObj(i -> tool(random, marker))
          .forEach(tool -> byName.put(tool.name(), tool));
      List<Tool> tools = new ArrayList<>(byName.values());
      Inventory inventory = inventory(tools, marker);
      Collections.shuffle(tools, random);

      assertThat(inventory.records()).hasSameSizeAs(tools);
      assertThat(inventory(tools, marker).toJson()).isEqualTo(inventory.toJson());
      assertThat(
              inventory.toJson()
                  + inventory.toMarkdown()
                  + inventory.records()
                  + inventory.changesSince(InventoryTest.of()))
          .doesNotContainIgnoringCase("marker");
      assertThat(JUDGE.validate(Json.parse(inventory.toJson()))).isEmpty();
      assertThat(Inventory.fromJson(inventory.toJson())).isEqualTo(inventory);
    }
  }

  private static Tool tool(Random random, String marker) {
    String name =
        "aA_".charAt(random.nextInt(3))
            + random
                .ints(random.nextInt(3), 0, 5)
                .mapToObj(i -> "bB_-1".substring(i, i + 1))
                .collect(Collectors.joining());
    InputSchema schema =
        InputSchema.builder()
            .optional(marker, Parameter.string().description(marker).defaultValue(marker))
            .build();
    return Tool.builder(name)
        .description(marker)
        .tags(marker)
        .inputSchema(schema)
        .outputSchema(schema)
        .sideEffect(SideEffect.values()[random.nextInt(SideEffect.values().length)])
        .target(
            random.nextBoolean() ? "http" : "javascript",
            Map.of(
                "url",
                "https://" + marker + ".example/{{secret:" + marker + "}}",
                "code",
                "return '" + marker + "'"))
        .build();
  }

  private static Inventory inventory(List<Tool> tools, String marker) {
    try (Toolrack rack =
        Toolrack.builder().target(new Unused("http")).target(new Unused("javascript")).build()) {
      rack.secrets().put(marker, marker + "-value");
      tools.forEach(rack.tools()::register);
      tools.forEach(tool -> rack.toolsets().add(marker, tool.name()));
      return Inventory.of(rack.view(marker).as(Caller.of(marker)), "shop.example");
    }
  }

  @Test
  void everyExtraMissingOrWrongFieldIsRejected() {
    JsonNode valid = Json.parse(InventoryTest.of(Tool.builder("a").build()).toJson());
    assertThat(JUDGE.validate(valid)).isEmpty();
    for (String pointer : List.of("", "/tools/0")) {
      List<Consumer<ObjectNode>> faults = new ArrayList<>();
      Stream.of(
              "description", "endpoint", "url", "headers", "code", "tags", "examples", "arguments")
          .forEach(name -> faults.add(object -> object.put(name, "x")));
      Nodes.forEach(
          valid.at(pointer),
          (name, value) -> {
            faults.add(object -> object.remove(name));
            faults.add(object -> object.put(name, value.asText() + " "));
            faults.add(object -> object.putNull(name));
          });
      for (Consumer<ObjectNode> fault : faults) {
        JsonNode broken = valid.deepCopy();
        fault.accept((ObjectNode) broken.at(pointer));
        assertThat(JUDGE.validate(broken)).as(broken.toString()).isNotEmpty();
        assertThatThrownBy(() -> Inventory.fromJson(broken))
            .isInstanceOf(DefinitionException.class);
      }
    }
  }

  @Test
  void theSchemaIsValidClosedBoundedAndLocal() {
    ObjectNode schema = Inventory.schema();
    assertThat(
            REGISTRY.getSchema(SchemaLocation.of(schema.path("$schema").asText())).validate(schema))
        .isEmpty();
    assertThat(schema.findValuesAsText("$ref")).containsExactly("#/$defs/record");
    assertThat(schema.findValuesAsText("additionalProperties")).containsExactly("false", "false");
    assertThat(schema.at("/properties/tools/maxItems").asInt()).isEqualTo(10_000);
    assertThat(schema.at("/$defs/record/properties"))
        .hasSize(5)
        .allMatch(field -> field.has("maxLength"));
    assertThat(schema.at("/$defs/record/properties/side_effect_class/enum"))
        .map(JsonNode::asText)
        .containsExactly(
            "none", "read-only", "idempotent-write", "non-idempotent-write", "destructive");
  }

  @Test
  void changingOneTreeChangesNeitherTheNextNorTheText() {
    String text = Inventory.schemaJson();
    Inventory.schema().withObject("/$defs/record").removeAll();
    assertThat(Inventory.schemaJson()).isEqualTo(text).doesNotContain(" ");
    assertThat(Json.parse(Inventory.schema().toString())).isEqualTo(Json.parse(text));
  }

  @Test
  void theSchemaIsMadeWithoutAValidatorOnTheClassPath() throws Exception {
    URL[] jars =
        Stream.of(Inventory.class, JsonNode.class, com.fasterxml.jackson.core.TreeNode.class)
            .map(type -> type.getProtectionDomain().getCodeSource().getLocation())
            .toArray(URL[]::new);
    try (URLClassLoader bare = new URLClassLoader(jars, ClassLoader.getPlatformClassLoader())) {
      assertThat(bare.loadClass(Inventory.class.getName()).getMethod("schemaJson").invoke(null))
          .isEqualTo(Inventory.schemaJson());
    }
  }
}
