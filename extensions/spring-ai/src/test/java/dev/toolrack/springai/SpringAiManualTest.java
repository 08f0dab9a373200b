package dev.toolrack.springai;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Caller;
import dev.toolrack.InputSchema;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import dev.toolrack.providers.Shop;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.chat.prompt.Prompt;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.util.json.schema.JsonSchemaGenerator;

@Tag("slow")
class SpringAiManualTest {
  @AutoClose final Shop shop = new Shop();
  private final Toolrack rack = shop.rack;
  private final Deque<Supplier<AssistantMessage>> script = new ArrayDeque<>();
  private final List<Prompt> prompts = new ArrayList<>();
  private final ChatModel model =
      new ChatModel() {
        @Override
        public ChatResponse call(Prompt prompt) {
          prompts.add(prompt);
          return new ChatResponse(
              List.of(
                  new Generation(
                      script.isEmpty() ? new AssistantMessage("Done") : script.remove().get())));
        }

        @Override
        public ChatOptions getOptions() {
          return ToolCallingChatOptions.builder().build();
        }
      };

  SpringAiManualTest() throws IOException {}

  private static AssistantMessage calling(String tool, String arguments) {
    return AssistantMessage.builder()
        .toolCalls(List.of(new AssistantMessage.ToolCall("1", "function", tool, arguments)))
        .build();
  }

  private List<String> offered(Prompt prompt) {
    return ((ToolCallingChatOptions) prompt.getOptions())
        .getToolCallbacks().stream().map(tool -> tool.getToolDefinition().name()).toList();
  }

  @Test
  void callsToolsAsItsCallerUntilTheirConnectorIsDisabled() {
    script.add(() -> calling("lookup_order", "{\"order_id\":\"A-17\"}"));
    script.add(() -> calling("weigh", "{\"parcel\":{\"kg\":-1}}"));
    script.add(() -> calling("weigh", "{\"parcel\":{\"kg\":1,\"inside\":{\"kg\":2}}}"));
    script.add(
        () -> {
          rack.connectors().setRegistrationStatus("shop-api", RegistrationStatus.DISABLED);
          return calling("lookup_order", "{\"order_id\":\"A-18\"}");
        });

    SpringAiTools tools =
        SpringAiTools.of(rack.view("support"))
            .withCaller(context -> Caller.of((String) context.getContext().get("user")));
    ChatClient client = ChatClient.builder(model).defaultTools(tools).build();

    String answer =
        client.prompt("Where is A-17?").toolContext(Map.of("user", "ann")).call().content();

    assertThat(answer).isEqualTo("Done");
    assertThat(shop.requests).containsExactly("/ann/orders/A-17");
    assertThat(prompts.get(4).getInstructions())
        .filteredOn(ToolResponseMessage.class::isInstance)
        .map(
            message ->
                Json.parse(((ToolResponseMessage) message).getResponses().get(0).responseData()))
        .satisfiesExactly(
            order -> assertThat(order.textValue()).isEqualTo("shipped"),
            invalid -> assertThat(invalid.path("error").asText()).contains("parcel.kg: must"),
            weight -> assertThat(weight).hasToString("{\"kg\":3}"),
            disabled -> assertThat(disabled.path("error").asText()).contains("unavailable"));
    assertThat(rack.executions().list()).hasSize(4).allMatch(call -> call.caller().equals("ann"));

    client.prompt("And now?").call().content();
    assertThat(offered(prompts.get(0))).containsExactly("lookup_order", "weigh");
    assertThat(offered(prompts.get(5))).containsExactly("weigh");
  }

  record Greeting(String name) {}

  @Test
  void springsOwnSchemaGeneratorAndOursWorkSideBySide() {
    assertThat(Json.parse(JsonSchemaGenerator.generateForType(Greeting.class)).path("properties"))
        .isEqualTo(Json.parse(InputSchema.of(Greeting.class).toJson()).path("properties"));
  }

  @Test
  void aJackson3TreeInAResultIsItsJson() {
    String json = "{\"order\":\"A-17\",\"lines\":[1,true]}";
    Object tree = new tools.jackson.databind.json.JsonMapper().readTree(json);
    assertThat(ToolResult.of(tree).text()).isEqualTo(json);
    assertThat(ToolResult.of(List.of(tree)).text()).isEqualTo("[" + json + "]");
  }

  @Test
  void referencesAreWrittenOut() {
    Shop.assertIsTheSchemaOfWeigh(
        SpringAiTools.of(rack.view()).getToolCallbacks()[1].getToolDefinition().inputSchema());
  }

  @Test
  void withoutAFunctionTheViewsCallerCalls() {
    SpringAiTools.of(rack.view().as(Caller.of("bob")))
        .getToolCallbacks()[0]
        .call("{\"order_id\":\"1\"}");
    assertThat(shop.requests).containsExactly("/bob/orders/1");
  }

  @Test
  void aPromptWhoseCallerCannotBeFoundFailsAndRunsNothing() {
    script.add(() -> calling("lookup_order", "{\"order_id\":\"A-17\"}"));
    SpringAiTools tools =
        SpringAiTools.of(rack.view())
            .withCaller(
                context -> {
                  throw new IllegalStateException("not signed in");
                });
    assertThatThrownBy(() -> ChatClient.create(model).prompt("Hi").tools(tools).call().content())
        .hasMessageContaining("not signed in");
    assertThat(rack.executions().list()).isEmpty();
  }
}
