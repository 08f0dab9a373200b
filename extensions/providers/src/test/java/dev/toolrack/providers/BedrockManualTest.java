package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.document.Document;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.bedrockruntime.BedrockRuntimeClient;
import software.amazon.awssdk.services.bedrockruntime.model.ContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.Message;
import software.amazon.awssdk.services.bedrockruntime.model.Tool;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultContentBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolUseBlock;

/** A tool loop through Amazon's own SDK, whose classes neither read nor write JSON. */
class BedrockManualTest {
  @Test
  void correctsABadCall() throws IOException {
    try (StandIn api = new StandIn(Provider.BEDROCK);
        BedrockRuntimeClient client =
            BedrockRuntimeClient.builder()
                .endpointOverride(URI.create(api.url()))
                .region(Region.US_EAST_1)
                .defaultsMode(DefaultsMode.STANDARD)
                .credentialsProvider(
                    StaticCredentialsProvider.create(AwsBasicCredentials.create("none", "none")))
                .build()) {
      Toolrack rack = api.rack;
      String model = "us.amazon.nova-pro-v1:0";
      List<Message> messages =
          new ArrayList<>(
              List.of(
                  Message.builder()
                      .role("user")
                      .content(ContentBlock.fromText("Where are my orders?"))
                      .build()));

      ProviderTools tools =
          ProviderTools.of(rack.view("support"), Provider.BEDROCK).withModel(model).strict();
      List<Tool> declared = tools.definitions().stream().map(d -> tool(Json.parse(d))).toList();
      Turn turn;
      int turns = 0;
      do {
        Message reply =
            client
                .converse(
                    r -> r.modelId(model).messages(messages).toolConfig(c -> c.tools(declared)))
                .output()
                .message();
        turn = tools.run(Map.of("content", reply.content().stream().map(b -> plain(b)).toList()));
        messages.add(reply);
        turn.resultMessages().forEach(message -> messages.add(results(Json.parse(message))));
      } while (!turn.isFinal() && ++turns < 10);

      assertThat(turn.text()).isEqualTo(StandIn.ANSWER);
      JsonNode sent = api.conversation(tools, "/toolConfig/tools", "messages");
      assertThat(sent).hasSize(5);
      assertThat(api.requests.get(0).at("/toolConfig/tools/0/toolSpec/strict").asBoolean())
          .isTrue();
      assertThat(sent.at("/2/content/0/toolResult/status").asText()).isEqualTo("error");
      assertThat(sent.at("/2/content/0/toolResult/content/0/text").asText())
          .contains("order_id: must");
      assertThat(sent.path(4))
          .isEqualTo(
              json(
                  "{'role':'user','content':[{'toolResult':{'toolUseId':'c0','status':'success','content':[{'text':'{\\'shipped\\':\\'A-17\\'}'}]}}]}"));
    }
  }

  static Tool tool(JsonNode definition) {
    JsonNode spec = definition.path("toolSpec");
    return Tool.fromToolSpec(
        tool ->
            tool.name(spec.path("name").asText())
                .description(spec.path("description").asText())
                .strict(spec.has("strict") ? true : null)
                .inputSchema(schema -> schema.json(document(spec.at("/inputSchema/json")))));
  }

  static Message results(JsonNode message) {
    List<ContentBlock> blocks = new ArrayList<>();
    for (JsonNode result : message.findValues("toolResult")) {
      blocks.add(
          ContentBlock.fromToolResult(
              block ->
                  block
                      .toolUseId(result.path("toolUseId").asText())
                      .status(result.path("status").textValue())
                      .content(
                          result.path("content").valueStream().map(item -> part(item)).toList())));
    }
    return Message.builder().role(message.path("role").asText()).content(blocks).build();
  }

  static ToolResultContentBlock part(JsonNode part) {
    if (part.has("text")) {
      return ToolResultContentBlock.fromText(part.path("text").asText());
    }
    String format = part.findPath("format").asText();
    SdkBytes bytes =
        SdkBytes.fromByteArray(Base64.getDecoder().decode(part.findPath("bytes").asText()));
    return part.has("image")
        ? ToolResultContentBlock.fromImage(
            image -> image.format(format).source(s -> s.bytes(bytes)))
        : ToolResultContentBlock.fromDocument(
            file ->
                file.format(format)
                    .name(part.findPath("name").asText())
                    .source(s -> s.bytes(bytes)));
  }

  static Map<String, Object> plain(ContentBlock block) {
    ToolUseBlock use = block.toolUse();
    return use == null
        ? Map.of("text", Objects.toString(block.text(), ""))
        : Map.of(
            "toolUse",
            Map.of("toolUseId", use.toolUseId(), "name", use.name(), "input", plain(use.input())));
  }

  static Object plain(Document value) {
    if (value.isMap()) {
      Map<String, Object> members = new LinkedHashMap<>();
      value.asMap().forEach((name, member) -> members.put(name, plain(member)));
      return members;
    }
    if (value.isList()) {
      return value.asList().stream().map(item -> plain(item)).toList();
    }
    return value.isNumber() ? value.asNumber().bigDecimalValue() : value.unwrap();
  }

  static Document document(JsonNode json) {
    return switch (json.getNodeType()) {
      case OBJECT -> {
        Map<String, Document> members = new LinkedHashMap<>();
        json.forEachEntry((name, member) -> members.put(name, document(member)));
        yield Document.fromMap(members);
      }
      case ARRAY -> Document.fromList(json.valueStream().map(item -> document(item)).toList());
      case NUMBER -> Document.fromNumber(json.decimalValue());
      case BOOLEAN -> Document.fromBoolean(json.asBoolean());
      case STRING -> Document.fromString(json.asText());
      default -> Document.fromNull();
    };
  }
}
