package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.calling;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.Caller;
import dev.toolrack.Content;
import dev.toolrack.Execution;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class TurnTest {
  @AutoClose final Toolrack rack = Toolrack.builder().build();

  @AutoClose("shutdownNow")
  final ExecutorService pool = Executors.newFixedThreadPool(2);

  private ProviderTools tools(Provider provider, ToolHandler handler) {
    rack.tools()
        .register(
            Tool.builder("t").inputSchema(InputSchema.builder().allowOthers().build()).build(),
            handler);
    return ProviderTools.of(rack.view().as(Caller.of("ann")), provider);
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void callsRunSideBySideAndTheirResultsKeepTheirOrder(Provider provider) {
    CountDownLatch second = new CountDownLatch(1);
    ProviderTools tools =
        tools(
            provider,
            call -> {
              if (call.arguments().has("waits")) {
                return ToolResult.of("first " + second.await(1, TimeUnit.MINUTES));
              }
              second.countDown();
              return ToolResult.of("second " + call.caller().id());
            });
    Turn turn = tools.withExecutor(pool).run(calling(provider, "t", "{\"waits\":1}", "{}"));
    assertThat(turn.results()).map(ToolResult::text).containsExactly("first true", "second ann");
    assertThat(turn.resultMessages().toString())
        .containsSubsequence("c0", "first true", "c1", "second ann");
    assertThat(turn.messages()).endsWith(turn.resultMessages().toArray(String[]::new));
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void nothingThatAModelWritesCostsMoreThanItsOwnCall(Provider provider) {
    ProviderTools tools = tools(provider, call -> ToolResult.of(call.arguments()));
    String exact = "{\"n\":9007199254740993.10,\"s\":\"" + "}é".repeat(40_000) + "\"}";
    String deep = "{\"a\":" + "[".repeat(100_000) + "]".repeat(100_000) + "}";
    Turn turn =
        tools.run(
            calling(provider, "t", "{\"a\":1,\"a\":2}", "{\"a\":1e9999999}", deep, "[]", exact));
    assertThat(turn.results())
        .map(ToolResult::isError)
        .containsExactly(true, true, true, true, false);
    assertThat(turn.results().get(4).text()).isEqualTo(exact);
    assertThat(rack.executions().list()).hasSize(5);
    assertThat(tools.run(calling(provider, "tt", "{}")).results().get(0).verdict())
        .isEqualTo(Verdict.UNKNOWN_TOOL);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ANTHROPIC | \"stop_reason\":\"tool_use\" | \"stop_reason\":\"max_tokens\"",
        "OPENAI_CHAT | \"finish_reason\":\"tool_calls\" | \"finish_reason\":\"length\"",
        "OPENAI_RESPONSES | \"c1\",\"status\":\"completed\" | \"c1\",\"status\":\"incomplete\"",
        "BEDROCK | \"stopReason\":\"tool_use\" | \"stopReason\":\"max_tokens\""
      })
  void aCallThatWasCutOffIsRefusedEvenIfItIsValid(Provider provider, String whole, String cut) {
    Turn turn =
        tools(provider, call -> ToolResult.of("ran"))
            .run(calling(provider, "t", "{}", "{}").replace(whole, cut));
    assertThat(turn.results().get(0).text()).isEqualTo("ran");
    assertThat(turn.results().get(1).text()).contains("cut off");
    assertThat(rack.executions().list())
        .map(Execution::verdict)
        .containsExactly(Verdict.INVALID_ARGUMENTS, Verdict.OK);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
      ANTHROPIC        | {'content':[],'stop_reason':'refusal'}                                       | refusal
      OPENAI_CHAT      | {'choices':[{'finish_reason':'length','message':{'role':'assistant'}}]}      | length
      OPENAI_CHAT      | {'role':'assistant','content':null,'refusal':'No'}                           | refusal
      OPENAI_RESPONSES | {'status':'incomplete','incomplete_details':{'reason':'max_output_tokens'},'output':[]} | max_output_tokens
      GEMINI           | {'candidates':[{'finishReason':'MALFORMED_FUNCTION_CALL'}]}                  | MALFORMED_FUNCTION_CALL
      GEMINI           | {'promptFeedback':{'blockReason':'SAFETY'}}                                  | SAFETY
      BEDROCK          | {'stopReason':'max_tokens','output':{'message':{'content':[]}}}              | max_tokens
      """)
  void anUnfinishedReplySaysWhy(Provider provider, String reply, String reason) {
    assertThat(ProviderTools.of(rack.view(), provider).run(Replies.json(reply)).cutShortBy())
        .contains(reason);
  }

  @Test
  void aPausedTurnGoesBack() {
    String reply =
        Replies.saying(Provider.ANTHROPIC, "Searching").replace("end_turn", "pause_turn");
    Turn turn = ProviderTools.of(rack.view(), Provider.ANTHROPIC).run(reply);
    assertThat(turn.isFinal()).isFalse();
    assertThat(turn.messages()).hasSize(1);
  }

  @Test
  void interruptionStopsTheCallsAndStillAnswersEach() {
    Thread caller = Thread.currentThread();
    CountDownLatch stopped = new CountDownLatch(1);
    ProviderTools tools =
        tools(
            Provider.ANTHROPIC,
            call -> {
              try {
                caller.interrupt();
                return ToolResult.of(new CountDownLatch(1).await(1, TimeUnit.MINUTES));
              } finally {
                stopped.countDown();
              }
            });
    Turn turn = tools.withExecutor(pool).run(calling(Provider.ANTHROPIC, "t", "{}"));
    assertThat(Thread.interrupted()).isTrue();
    assertThat(turn.results()).map(ToolResult::verdict).containsExactly(Verdict.CANCELLED);
    assertThat(
            CompletableFuture.runAsync(
                () -> assertThatCode(stopped::await).doesNotThrowAnyException()))
        .succeedsWithin(30, SECONDS);
  }

  @Test
  void aCallThatTheExecutorRejectsRunsOnTheCallersThread() {
    pool.shutdown();
    ProviderTools tools =
        tools(Provider.GEMINI, call -> ToolResult.of(Thread.currentThread().getName()));
    assertThat(
            tools
                .withExecutor(pool)
                .run(calling(Provider.GEMINI, "t", "{}"))
                .results()
                .get(0)
                .text())
        .isEqualTo(Thread.currentThread().getName());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ANTHROPIC | {\"type\":\"image\",\"source\":{\"type\":\"base64\",\"media_type\":\"image/png\",\"data\":\"iVBORw0K\"}}",
        "OPENAI_RESPONSES | {\"type\":\"input_image\",\"image_url\":\"data:image/png;base64,iVBORw0K\"}",
        "BEDROCK | {\"image\":{\"format\":\"png\",\"source\":{\"bytes\":\"iVBORw0K\"}}}",
        "OPENAI_CHAT | [image/jpeg, 6 bytes]",
        "GEMINI | [image/jpeg, 6 bytes]"
      })
  void anImageGoesAsWhatItReallyIsAndOtherBytesAsAStandIn(Provider provider, String expected) {
    List<Content> parts =
        List.of(
            Content.bytes(Base64.getDecoder().decode("iVBORw0K"), "image/jpeg"),
            Content.bytes("<svg>".getBytes(UTF_8), "image/png"));
    Turn turn = tools(provider, call -> ToolResult.parts(parts)).run(calling(provider, "t", "{}"));
    assertThat(turn.resultMessages().get(0))
        .contains(expected, "[image/png, 5 bytes]")
        .doesNotContain("PHN2Zz4");
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void anEmptyResultIsNotSentEmpty(Provider provider) {
    assertThat(
            tools(provider, call -> ToolResult.text(""))
                .run(calling(provider, "t", "{}"))
                .resultMessages()
                .get(0))
        .contains("\"(empty)\"");
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void aReplyWithoutCallsIsFinal(Provider provider) {
    Turn turn =
        ProviderTools.of(rack.view(), provider).run(Json.parse(Replies.saying(provider, "Hello")));
    assertThat(turn.isFinal()).isTrue();
    assertThat(turn.cutShortBy()).isEmpty();
    assertThat(turn.text()).isEqualTo("Hello");
    assertThat(turn.messages()).singleElement().asString().contains("Hello");
  }

  @ParameterizedTest
  @EnumSource(Provider.class)
  void anErrorOrAnotherApisReplyIsTheHostsMistake(Provider provider) {
    ProviderTools tools = ProviderTools.of(rack.view(), provider);
    assertThatThrownBy(() -> tools.run("{\"error\":{\"message\":\"Overloaded\"}}"))
        .hasMessage("the reply is an error: \"Overloaded\"");
    assertThatThrownBy(() -> tools.run("data: {}")).hasMessageContaining("streamed");
    for (Provider other : EnumSet.complementOf(EnumSet.of(provider))) {
      assertThatThrownBy(() -> tools.run(calling(other, "t", "{}")))
          .hasMessage("the reply is not a response of " + provider);
    }
  }

  @ParameterizedTest
  @CsvSource({"OPENAI_CHAT, 128", "GEMINI, 512"})
  void tooManyToolsIsAClearError(Provider provider, int most) {
    ProviderTools tools = ProviderTools.of(rack.view(), provider);
    assertThat(tools.definitions()).isEmpty();
    IntStream.rangeClosed(0, most)
        .forEach(
            i -> rack.tools().register(Tool.builder("t" + i).build(), call -> ToolResult.of(null)));
    assertThatThrownBy(tools::definitions)
        .hasMessage(
            "the view has %d tools, and %s takes at most %d. Offer a toolset with fewer, or use search mode.",
            most + 1, provider, most);
    rack.tools().disable("t0");
    assertThat(Rules.check(provider, tools.definitions())).hasSize(most);
  }

  @Test
  void strictModeIsRefusedWhereThereIsNone() {
    assertThatThrownBy(ProviderTools.of(rack.view(), Provider.GEMINI)::strict)
        .hasMessageContaining("Anthropic, OpenAI and Bedrock");
  }
}
