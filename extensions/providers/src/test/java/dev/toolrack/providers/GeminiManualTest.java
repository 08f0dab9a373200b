package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.genai.Client;
import com.google.genai.types.Content;
import com.google.genai.types.GenerateContentConfig;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.Part;
import com.google.genai.types.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A tool loop through Google's own SDK. */
class GeminiManualTest {
  @Test
  void aGsonTreeInAResultIsItsJson() {
    assertThat(ToolResult.of(com.google.gson.JsonParser.parseString("{a:[1.50]}")).text())
        .isEqualTo("{\"a\":[1.50]}");
  }

  @Test
  void correctsABadCall() throws IOException {
    try (StandIn api = new StandIn(Provider.GEMINI);
        Client client =
            Client.builder()
                .apiKey("none")
                .httpOptions(HttpOptions.builder().baseUrl(api.url()).build())
                .build()) {
      Toolrack rack = api.rack;
      String model = "m";
      List<Content> contents =
          new ArrayList<>(List.of(Content.fromParts(Part.fromText("Where are my orders?"))));

      ProviderTools tools = ProviderTools.of(rack.view("support"), Provider.GEMINI);
      List<Tool> declared = tools.definitions().stream().map(Tool::fromJson).toList();
      GenerateContentConfig config = GenerateContentConfig.builder().tools(declared).build();
      Turn turn;
      int turns = 0;
      do {
        turn = tools.run(client.models.generateContent(model, contents, config).toJson());
        turn.messages().forEach(message -> contents.add(Content.fromJson(message)));
      } while (!turn.isFinal() && ++turns < 10);

      assertThat(turn.text()).isEqualTo(StandIn.ANSWER);
      JsonNode sent = api.conversation(tools, "/tools", "contents");
      assertThat(sent)
          .map(content -> content.path("role").asText())
          .containsExactly("user", "model", "user", "model", "user");
      assertThat(sent.at("/1/parts/0/thoughtSignature").asText()).isEqualTo("c2ln");
      assertThat(sent.at("/2/parts/0/functionResponse/response/error").asText())
          .contains("order_id: must");
      assertThat(sent.at("/4/parts/0/functionResponse"))
          .isEqualTo(
              json(
                  "{'id':'c0','name':'lookup_order','response':{'output':'{\\'shipped\\':\\'A-17\\'}'}}"));
    }
  }
}
