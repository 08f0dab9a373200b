package dev.toolrack.providers;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.openai.client.OpenAIClient;
import com.openai.client.okhttp.OpenAIOkHttpClient;
import com.openai.core.ObjectMappers;
import com.openai.models.chat.completions.ChatCompletionCreateParams;
import com.openai.models.chat.completions.ChatCompletionMessageParam;
import com.openai.models.chat.completions.ChatCompletionTool;
import com.openai.models.responses.EasyInputMessage;
import com.openai.models.responses.ResponseCreateParams;
import com.openai.models.responses.ResponseInputItem;
import com.openai.models.responses.Tool;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Tool loops through OpenAI's own SDK. */
class OpenAiManualTest {
  private static OpenAIClient client(StandIn api) {
    return OpenAIOkHttpClient.builder().baseUrl(api.url()).apiKey("none").maxRetries(0).build();
  }

  @Test
  void chatCorrectsABadCall() throws IOException {
    try (StandIn api = new StandIn(Provider.OPENAI_CHAT)) {
      Toolrack rack = api.rack;
      OpenAIClient client = client(api);
      ChatCompletionCreateParams.Builder request =
          ChatCompletionCreateParams.builder()
              .model("gpt-4o")
              .addUserMessage("Where are my orders?");

      ProviderTools tools = ProviderTools.of(rack.view("support"), Provider.OPENAI_CHAT).strict();
      JsonMapper json = ObjectMappers.jsonMapper();
      for (String definition : tools.definitions()) {
        request.addTool(json.readValue(definition, ChatCompletionTool.class));
      }
      Turn turn;
      int turns = 0;
      do {
        turn =
            tools.run(json.writeValueAsString(client.chat().completions().create(request.build())));
        for (String message : turn.messages()) {
          request.addMessage(json.readValue(message, ChatCompletionMessageParam.class));
        }
      } while (!turn.isFinal() && ++turns < 10);

      client.close();
      request.build()._body().validate();
      assertThat(turn.text()).isEqualTo(StandIn.ANSWER);
      JsonNode messages = api.conversation(tools, "/tools", "messages");
      assertThat(messages)
          .map(message -> message.path("role").asText() + message.path("tool_call_id").asText())
          .containsExactly("user", "assistant", "toolc0", "toolc1", "assistant", "toolc0");
      assertThat(messages.at("/2/content").asText())
          .startsWith("Error: ")
          .contains("order_id: must");
      assertThat(messages.at("/5/content").asText()).isEqualTo("{\"shipped\":\"A-17\"}");
    }
  }

  @Test
  void responsesCorrectsABadCall() throws IOException {
    try (StandIn api = new StandIn(Provider.OPENAI_RESPONSES)) {
      Toolrack rack = api.rack;
      OpenAIClient client = client(api);
      JsonMapper json = ObjectMappers.jsonMapper();
      ResponseCreateParams.Builder request = ResponseCreateParams.builder().model("gpt-4o");
      List<ResponseInputItem> input =
          new ArrayList<>(
              List.of(
                  ResponseInputItem.ofEasyInputMessage(
                      EasyInputMessage.builder()
                          .role(EasyInputMessage.Role.USER)
                          .content("Where are my orders?")
                          .build())));

      ProviderTools tools = ProviderTools.of(rack.view("support"), Provider.OPENAI_RESPONSES);
      for (String definition : tools.definitions()) {
        request.addTool(json.readValue(definition, Tool.class));
      }
      Turn turn;
      int turns = 0;
      do {
        request.inputOfResponse(List.copyOf(input));
        turn = tools.run(json.writeValueAsString(client.responses().create(request.build())));
        for (String item : turn.messages()) {
          input.add(json.readValue(item, ResponseInputItem.class));
        }
      } while (!turn.isFinal() && ++turns < 10);

      client.close();
      request.build()._body().validate();
      assertThat(turn.text()).isEqualTo(StandIn.ANSWER);
      assertThat(api.requests.get(0).at("/tools/0/strict").toString()).isEqualTo("false");
      JsonNode items = api.conversation(tools, "/tools", "input");
      assertThat(items)
          .map(item -> item.path("type").asText() + " " + item.path("call_id").asText())
          .endsWith(
              "function_call c0",
              "function_call c1",
              "function_call_output c0",
              "function_call_output c1",
              "function_call c0",
              "function_call_output c0");
      assertThat(items.at("/3/output").asText()).startsWith("Error: ").contains("order_id: must");
      assertThat(items.at("/6/output").asText()).isEqualTo("{\"shipped\":\"A-17\"}");
    }
  }
}
