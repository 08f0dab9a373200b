package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.client.AnthropicClient;
import com.anthropic.client.okhttp.AnthropicOkHttpClient;
import com.anthropic.core.ObjectMappers;
import com.anthropic.models.messages.MessageCreateParams;
import com.anthropic.models.messages.MessageParam;
import com.anthropic.models.messages.ToolUnion;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.toolrack.Toolrack;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** A tool loop through Anthropic's own SDK. */
class AnthropicManualTest {
  @Test
  void correctsABadCall() throws IOException {
    try (StandIn api = new StandIn(Provider.ANTHROPIC)) {
      Toolrack rack = api.rack;
      AnthropicClient client =
          AnthropicOkHttpClient.builder().baseUrl(api.url()).apiKey("none").maxRetries(0).build();
      MessageCreateParams.Builder request =
          MessageCreateParams.builder()
              .model("m")
              .maxTokens(100)
              .addUserMessage("Where are my orders?");

      ProviderTools tools = ProviderTools.of(rack.view("support"), Provider.ANTHROPIC).strict();
      JsonMapper json = ObjectMappers.jsonMapper();
      for (String definition : tools.definitions()) {
        request.addTool(json.readValue(definition, ToolUnion.class));
      }
      Turn turn;
      int turns = 0;
      do {
        turn = tools.run(json.writeValueAsString(client.messages().create(request.build())));
        for (String message : turn.messages()) {
          request.addMessage(json.readValue(message, MessageParam.class));
        }
      } while (!turn.isFinal() && ++turns < 10);

      client.close();
      request.build()._body().validate();
      assertThat(turn.text()).isEqualTo(StandIn.ANSWER);
      assertThat(api.requests.get(0).at("/tools/0/strict").asBoolean()).isTrue();
      JsonNode messages = api.conversation(tools, "/tools", "messages");
      assertThat(messages)
          .map(message -> message.path("role").asText())
          .containsExactly("user", "assistant", "user", "assistant", "user");
      assertThat(messages.at("/1/content/1/input")).isEqualTo(json("{'order_id':'A-1','limit':2}"));
      assertThat(messages.at("/2/content"))
          .map(block -> block.path("tool_use_id").asText() + " " + block.path("is_error"))
          .containsExactly("c0 true", "c1 false");
      assertThat(messages.at("/2/content/0/content/0/text").asText()).contains("order_id: must");
      assertThat(messages.at("/4/content/0/content/0/text").asText())
          .isEqualTo("{\"shipped\":\"A-17\"}");
    }
  }
}
