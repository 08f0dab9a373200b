package dev.toolrack.langchain4j;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.invocation.InvocationParameters;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;
import dev.langchain4j.service.UserMessage;
import dev.toolrack.Caller;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import dev.toolrack.providers.Shop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class LangChain4jManualTest {
  interface Assistant {
    String chat(@UserMessage String question, InvocationParameters parameters);
  }

  @AutoClose final Shop shop = new Shop();
  private final Toolrack rack = shop.rack;
  private final Deque<Supplier<AiMessage>> script = new ArrayDeque<>();
  private final List<ChatRequest> requests = new ArrayList<>();
  private final ChatModel model =
      new ChatModel() {
        @Override
        public ChatResponse doChat(ChatRequest request) {
          requests.add(request);
          return ChatResponse.builder()
              .aiMessage(script.isEmpty() ? AiMessage.from("Done") : script.remove().get())
              .build();
        }
      };

  LangChain4jManualTest() throws IOException {}

  private static AiMessage calling(String tool, String arguments) {
    return AiMessage.from(
        ToolExecutionRequest.builder().id("1").name(tool).arguments(arguments).build());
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

    LangChain4jTools tools =
        LangChain4jTools.of(rack.view("support"))
            .withCaller(context -> Caller.of(context.invocationParameters().get("user")));
    Assistant assistant =
        AiServices.builder(Assistant.class).chatModel(model).toolProvider(tools).build();

    String answer = assistant.chat("Where is A-17?", InvocationParameters.from("user", "ann"));

    assertThat(answer).isEqualTo("Done");
    assertThat(shop.requests).containsExactly("/ann/orders/A-17");
    assertThat(requests.get(4).messages())
        .filteredOn(ToolExecutionResultMessage.class::isInstance)
        .map(ToolExecutionResultMessage.class::cast)
        .map(result -> result.isError() + " " + result.text())
        .satisfiesExactly(
            order -> assertThat(order).isEqualTo("false shipped"),
            invalid -> assertThat(invalid).startsWith("true Error: ").contains("parcel.kg: must"),
            weight -> assertThat(weight).isEqualTo("false {\"kg\":3}"),
            disabled -> assertThat(disabled).startsWith("true Error: ").contains("unavailable"));
    assertThat(rack.executions().list()).hasSize(4).allMatch(call -> call.caller().equals("ann"));

    assistant.chat("And now?", InvocationParameters.from("user", "ann"));
    assertThat(requests.get(0).toolSpecifications())
        .map(ToolSpecification::name)
        .containsExactly("lookup_order", "weigh");
    assertThat(requests.get(5).toolSpecifications())
        .map(ToolSpecification::name)
        .containsExactly("weigh");
  }

  @Test
  void anInvocationWhoseCallerCannotBeFoundFailsBeforeTheModelIsAsked() {
    LangChain4jTools tools =
        LangChain4jTools.of(rack.view())
            .withCaller(
                context -> {
                  throw new IllegalStateException("not signed in");
                });
    Assistant assistant =
        AiServices.builder(Assistant.class).chatModel(model).toolProvider(tools).build();
    assertThatThrownBy(() -> assistant.chat("Hi", new InvocationParameters()))
        .hasMessageContaining("not signed in");
    assertThat(requests).isEmpty();
  }

  @Test
  void referencesAndRulesSurviveOntoTheWire() throws IOException {
    CompletableFuture<JsonNode> sent = new CompletableFuture<>();
    HttpServer api =
        HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
    api.createContext(
        "/",
        exchange -> {
          try (exchange) {
            sent.complete(Json.parse(exchange.getRequestBody().readAllBytes()));
            exchange.sendResponseHeaders(200, 0);
            exchange
                .getResponseBody()
                .write(
                    "{\"choices\":[{\"message\":{\"role\":\"assistant\",\"content\":\"Done\"}}]}"
                        .getBytes(UTF_8));
          }
        });
    api.start();
    try {
      ChatModel openAi =
          OpenAiChatModel.builder()
              .baseUrl("http://127.0.0.1:" + api.getAddress().getPort())
              .apiKey("none")
              .modelName("m")
              .strictTools(true)
              .maxRetries(0)
              .build();
      AiServices.builder(Assistant.class)
          .chatModel(openAi)
          .toolProvider(LangChain4jTools.of(rack.view()))
          .build()
          .chat("Hi", new InvocationParameters());
    } finally {
      api.stop(0);
    }
    JsonNode weigh = sent.join().at("/tools/1/function");
    assertThat(weigh.path("strict").asBoolean()).isFalse();
    Shop.assertIsTheSchemaOfWeigh(weigh.path("parameters").toString());
    assertThat(weigh.at("/parameters/properties/tare"))
        .hasToString("{\"type\":\"number\",\"minimum\":0}");
    assertThat(weigh.at("/parameters/$defs").fieldNames()).toIterable().contains("parcel");
  }

  @Test
  void requestsShareOneRewriteOfASchema() {
    for (int i = 0; i < 2; i++) {
      AiServices.builder(Assistant.class)
          .chatModel(model)
          .toolProvider(LangChain4jTools.of(rack.view("support")))
          .build()
          .chat("Hi", new InvocationParameters());
    }
    assertThat(requests.get(1).toolSpecifications().get(1).parameters())
        .isNotNull()
        .isSameAs(requests.get(0).toolSpecifications().get(1).parameters());
  }
}
