package dev.toolrack.springai;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.providers.Corpus;
import dev.toolrack.providers.Replies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.ai.tool.definition.ToolDefinition;

class OfferedSchemaTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  OfferedSchemaTest() {
    JsonNode schema =
        Replies.json(
            "{'type':'object','properties':{'a':{},'b':{}},'oneOf':[{'required':['a']},{'required':['b']}]}");
    rack.tools()
        .register(
            Tool.builder("t")
                .description("Finds.")
                .inputSchema(InputSchema.fromJson(schema))
                .build(),
            call -> ToolResult.of(1));
  }

  private ToolDefinition offered() {
    return SpringAiTools.of(rack.view()).getToolCallbacks()[0].getToolDefinition();
  }

  @Test
  void promptsShareOneRewrite() {
    assertThat(offered().inputSchema()).isSameAs(offered().inputSchema());
  }

  @Test
  void theRootsRulesTravelInTheToolsDescription() {
    assertThat(offered().description()).startsWith("Finds.\nSchema also says: {\"oneOf\":");
  }

  @Test
  @Tag("slow")
  void aValueThatTheSuiteAllowsIsStillAllowed() throws IOException {
    List<String> refused = new ArrayList<>();
    List<JsonNode> tried = new ArrayList<>();
    Corpus.forEachSuiteGroup(
        (group, forms) -> {
          for (InputSchema own :
              forms.stream().filter(form -> form.parameters().contains("v")).toList()) {
            InputSchema offered = InputSchema.fromJson(SpringAiSchema.of(own.toJson()).json());
            for (JsonNode test : group.path("tests")) {
              Map<String, JsonNode> arguments = Map.of("v", test.path("data"));
              if (own.validate(arguments).isEmpty()
                  && hasTheTypeThatIsMeant(arguments.get("v"), own)) {
                tried.add(test);
                offered
                    .validate(arguments)
                    .forEach(fault -> refused.add(own + " " + arguments + " " + offered));
              }
            }
          }
        });
    assertThat(tried).hasSizeGreaterThan(800);
    assertThat(refused).isEmpty();
  }

  /** A schema with properties or items and no type is offered as an object or an array. */
  private static boolean hasTheTypeThatIsMeant(JsonNode value, InputSchema own) {
    JsonNode schema = own.toTree().at("/properties/v");
    return (value.isObject() || schema.findValue("properties") == null)
        && (value.isArray() || schema.findValue("items") == null);
  }
}
