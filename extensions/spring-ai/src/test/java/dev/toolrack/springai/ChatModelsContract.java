package dev.toolrack.springai;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import com.sun.net.httpserver.HttpServer;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.providers.Corpus;
import dev.toolrack.providers.Provider;
import dev.toolrack.providers.Replies;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.tool.ToolCallback;

/**
 * Spring AI's real chat models against a stand-in on loopback. A subclass builds them for one
 * version of Spring AI.
 */
@Tag("slow")
abstract class ChatModelsContract {
  @AutoClose final Toolrack rack = Toolrack.builder().build();
  private final Queue<String> replies = new ConcurrentLinkedQueue<>();
  private final List<JsonNode> requests = new CopyOnWriteArrayList<>();
  private HttpServer server;

  abstract ChatModel model(Provider api, String url);

  abstract ChatClient client(ChatModel model, SpringAiTools tools);

  /** With a key and without Vertex AI, the client looks for no other credentials. */
  static Client google(String url) {
    return Client.builder()
        .vertexAI(false)
        .apiKey("none")
        .httpOptions(HttpOptions.builder().baseUrl(url).build())
        .build();
  }

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            requests.add(Json.parse(exchange.getRequestBody().readAllBytes()));
            ObjectNode reply = (ObjectNode) Json.parse(replies.remove());
            if (reply.has("candidates")) {
              reply.put("modelVersion", "m");
            }
            byte[] body = Json.write(reply).getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private void prompt(Provider api) {
    replies.add(Replies.saying(api, "Done"));
    SpringAiTools tools =
        SpringAiTools.of(rack.view())
            .withCaller(context -> Caller.of((String) context.getContext().get("user")));
    ChatClient client =
        client(model(api, "http://127.0.0.1:" + server.getAddress().getPort()), tools);

    String answer =
        client.prompt("Where is A-17?").toolContext(Map.of("user", "ann")).call().content();

    assertThat(answer).isEqualTo("Done");
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENAI_CHAT", "ANTHROPIC", "GEMINI"})
  void aCallIsMappedBackAndCheckedAgainstTheRealSchema(Provider api) {
    List<JsonNode> received = new ArrayList<>();
    JsonNode schema =
        Replies.json(
            "{'type':'object','properties':{'page[no]':{'type':['integer','string'],'multipleOf':2},'tree':{'$ref':'#/$defs/node'}},"
                + "'$defs':{'node':{'type':'object','properties':{'kg':{'minimum':0},'in':{'$ref':'#/$defs/node'}}}}}");
    rack.tools()
        .register(
            Tool.builder("t").inputSchema(InputSchema.fromJson(schema)).build(),
            call -> {
              received.add(call.arguments());
              return ToolResult.text("shipped");
            });
    String deep = "{\"page_no\":2,\"tree\":{\"in\":{\"in\":{\"in\":{\"in\":{\"kg\":%d}}}}}}";
    replies.add(Replies.calling(api, "t", deep.formatted(-1)));
    replies.add(Replies.calling(api, "t", deep.formatted(1)));

    prompt(api);

    assertThat(received)
        .containsExactly(Json.parse(deep.formatted(1).replace("page_no", "page[no]")));
    assertThat(requests.get(2).toString()).contains("tree.in.in.in.in.kg: must", "shipped");
    assertThat(rack.executions().list())
        .allMatch(call -> call.caller().equals("ann"))
        .map(Execution::verdict)
        .containsExactlyInAnyOrder(Verdict.INVALID_ARGUMENTS, Verdict.OK);
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENAI_CHAT", "ANTHROPIC", "GEMINI"})
  void everyImportedToolGoesOutWhole(Provider api) throws IOException {
    List<InputSchema> schemas = Corpus.importedTools().stream().map(Tool::inputSchema).toList();
    assertThat(schemas).hasSize(396);

    List<JsonNode> sent = send(api, schemas);

    assertThat(requests.get(0).toString()).doesNotContain("$ref", "$defs", "details are left out");
    for (int i = 0; i < schemas.size(); i++) {
      JsonNode own = schemas.get(i).toTree();
      assertThat(sent.get(i).path("properties").size())
          .isGreaterThanOrEqualTo(own.path("properties").size());
      String text = sent.get(i).toString();
      for (JsonNode parameterOrDefinitions : List.of(own.path("properties"), own.path("$defs"))) {
        for (JsonNode schema : parameterOrDefinitions) {
          assertThat(namesIn(schema)).as("t%d", i).allMatch(text::contains);
        }
      }
    }
  }

  private static List<String> namesIn(JsonNode schema) {
    List<String> names = new ArrayList<>();
    schema.path("properties").properties().stream()
        .filter(property -> property.getValue().isObject())
        .forEach(property -> names.add(property.getKey()));
    for (String holder : List.of("properties", "anyOf", "oneOf", "allOf")) {
      schema.path(holder).forEach(child -> names.addAll(namesIn(child)));
    }
    if (schema.has("items")) {
      names.addAll(namesIn(schema.get("items")));
    }
    return names;
  }

  @ParameterizedTest
  @EnumSource(names = {"OPENAI_CHAT", "ANTHROPIC", "GEMINI"})
  void everySchemaOfTheJsonSchemaSuiteIsCarried(Provider api) throws IOException {
    assertThat(send(api, Corpus.suiteSchemas())).hasSizeGreaterThan(1_000);
  }

  /** Offers the schemas in one request, checks that Spring AI lost nothing, and returns them. */
  private List<JsonNode> send(Provider api, List<InputSchema> schemas) {
    for (int i = 0; i < schemas.size(); i++) {
      rack.tools()
          .register(
              Tool.builder("t%04d".formatted(i)).inputSchema(schemas.get(i)).build(),
              call -> ToolResult.of(null));
    }
    prompt(api);
    List<JsonNode> sent = new ArrayList<>();
    for (JsonNode tool :
        requests.get(0).at(api == Provider.GEMINI ? "/tools/0/functionDeclarations" : "/tools")) {
      sent.add(
          tool.at(
              switch (api) {
                case ANTHROPIC -> "/input_schema";
                case GEMINI -> "/parameters";
                default -> "/function/parameters";
              }));
    }
    ToolCallback[] offered = SpringAiTools.of(rack.view()).getToolCallbacks();
    assertThat(sent).hasSize(offered.length);
    for (int i = 0; i < offered.length; i++) {
      assertThat(comparable(sent.get(i)))
          .isEqualTo(comparable(Json.parse(offered[i].getToolDefinition().inputSchema())));
    }
    return sent;
  }

  /** Evens out how Gemini spells types and numbers. It has no {@code additionalProperties}. */
  private static ObjectNode comparable(JsonNode schema) {
    ObjectNode even = JsonNodeFactory.instance.objectNode();
    for (Map.Entry<String, JsonNode> rule : schema.properties()) {
      String keyword = rule.getKey();
      JsonNode value = rule.getValue();
      switch (keyword) {
        case "additionalProperties" -> {}
        case "nullable" -> even.put("type", "null");
        case "type" -> even.put(keyword, value.asText().toLowerCase(Locale.ROOT));
        case "items" -> even.set(keyword, comparable(value));
        case "anyOf" ->
            value.forEach(branch -> even.withArrayProperty(keyword).add(comparable(branch)));
        case "required" -> value.forEach(name -> even.withArrayProperty(keyword).add(name));
        case "properties" ->
            value
                .properties()
                .forEach(
                    each ->
                        even.withObjectProperty(keyword)
                            .set(each.getKey(), comparable(each.getValue())));
        default ->
            even.put(keyword, value.isNumber() ? "" + value.doubleValue() : value.toString());
      }
    }
    return even;
  }
}
