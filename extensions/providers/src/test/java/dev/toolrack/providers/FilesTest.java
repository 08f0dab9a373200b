package dev.toolrack.providers;

import static dev.toolrack.providers.Replies.calling;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.anthropic.models.messages.MessageParam;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.genai.types.FunctionResponse;
import com.openai.models.responses.ResponseInputItem;
import dev.toolrack.Content;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import software.amazon.awssdk.services.bedrockruntime.model.DocumentFormat;
import software.amazon.awssdk.services.bedrockruntime.model.ImageFormat;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultBlock;
import software.amazon.awssdk.services.bedrockruntime.model.ToolResultStatus;

/** Images and PDFs in results, as each vendor's own types read them. */
class FilesTest {
  private static final byte[] PDF = "%PDF-1.7 text".getBytes(UTF_8);
  private static final byte[] PNG = Base64.getDecoder().decode("iVBORw0K");
  private static final String PDF_BASE64 = Base64.getEncoder().encodeToString(PDF);

  @AutoClose final Toolrack rack = Toolrack.builder().build();
  private List<Content> parts =
      List.of(Content.bytes(PDF, "application/pdf"), Content.bytes(PNG, "image/png"));

  FilesTest() {
    rack.tools().register(Tool.builder("t").build(), call -> ToolResult.parts(parts));
  }

  private String answer(Provider provider, String model, String reply) {
    return ProviderTools.of(rack.view(), provider)
        .withModel(model)
        .run(reply)
        .resultMessages()
        .get(0);
  }

  private String answer(Provider provider) {
    return answer(provider, "", calling(provider, "t", "{}"));
  }

  @Test
  @Tag("slow")
  void anthropicGetsADocument() throws IOException {
    var blocks =
        com.anthropic.core.ObjectMappers.jsonMapper()
            .readValue(answer(Provider.ANTHROPIC), MessageParam.class)
            .validate()
            .content()
            .asContentBlockParams()
            .get(0)
            .asToolResult()
            .content()
            .orElseThrow()
            .asBlocks();
    assertThat(blocks.get(1).asDocument().source().asBase64().data()).isEqualTo(PDF_BASE64);
    assertThat(blocks.get(2).asImage().source().asBase64().data()).isEqualTo("iVBORw0K");
  }

  @Test
  @Tag("slow")
  void openAiResponsesGetsAFile() throws IOException {
    var items =
        com.openai.core.ObjectMappers.jsonMapper()
            .readValue(answer(Provider.OPENAI_RESPONSES), ResponseInputItem.class)
            .validate()
            .asFunctionCallOutput()
            .output()
            .asResponseFunctionCallOutputItemList();
    assertThat(items.get(1).asInputFile().filename()).contains("result.pdf");
    assertThat(items.get(1).asInputFile().fileData())
        .contains("data:application/pdf;base64," + PDF_BASE64);
    assertThat(items.get(2).asInputImage().imageUrl()).contains("data:image/png;base64,iVBORw0K");
  }

  @Test
  void openAiChatTakesOnlyText() {
    assertThat(Json.parse(answer(Provider.OPENAI_CHAT)).path("content").textValue())
        .contains("[application/pdf, 13 bytes]", "[image/png, 6 bytes]");
  }

  @ParameterizedTest
  @CsvSource({
    "gemini-3-pro-preview, , true",
    "gemini-flash-latest, gemini-3.5-flash, true",
    "'', gemini-3-flash, true",
    "gemini-2.5-pro, , false",
    "'', , false"
  })
  void geminiGetsFilesFromVersion3On(String asked, String answered, boolean sent) {
    parts =
        List.of(parts.get(0), parts.get(1), Content.bytes("GIF89a".getBytes(UTF_8), "image/gif"));
    ObjectNode reply = (ObjectNode) Json.parse(calling(Provider.GEMINI, "t", "{}"));
    String message =
        answer(Provider.GEMINI, asked, Json.write(reply.put("modelVersion", answered)));
    FunctionResponse response =
        com.google.genai.types.Content.fromJson(message)
            .parts()
            .orElseThrow()
            .get(0)
            .functionResponse()
            .orElseThrow();
    assertThat(response.parts().orElse(List.of()))
        .map(part -> part.inlineData().orElseThrow())
        .map(blob -> blob.mimeType().orElseThrow() + " " + blob.data().orElseThrow().length)
        .isEqualTo(sent ? List.of("application/pdf 13", "image/png 6") : List.of());
  }

  private List<ToolResultBlock> bedrock(String model, String... arguments) {
    String message = answer(Provider.BEDROCK, model, calling(Provider.BEDROCK, "t", arguments));
    return BedrockManualTest.results(Json.parse(message)).content().stream()
        .map(block -> block.toolResult())
        .toList();
  }

  @ParameterizedTest
  @CsvSource({"''", "eu.anthropic.claude-sonnet-4-5-20250929-v1:0", "us.amazon.nova-pro-v1:0"})
  void claudeAndNovaGetAStatusAndFiles(String model) {
    List<ToolResultBlock> results = bedrock(model, "{}", "[]");
    assertThat(results)
        .map(ToolResultBlock::status)
        .containsExactly(ToolResultStatus.SUCCESS, ToolResultStatus.ERROR);
    assertThat(results.get(0).content().get(1).document().format()).isEqualTo(DocumentFormat.PDF);
    assertThat(results.get(0).content().get(1).document().source().bytes().asByteArray())
        .isEqualTo(PDF);
    assertThat(results.get(0).content().get(2).image().format()).isEqualTo(ImageFormat.PNG);
  }

  @Test
  void otherBedrockModelsGetOnlyText() {
    List<ToolResultBlock> results = bedrock("us.meta.llama3-3-70b-instruct-v1:0", "{}", "[]");
    assertThat(results).allMatch(result -> result.status() == null && result.content().size() == 1);
    assertThat(results.get(0).content().get(0).text()).contains("[application/pdf, 13 bytes]");
    assertThat(results.get(1).content().get(0).text()).startsWith("Error: ");
    assertThat(bedrock("amazon.nova-micro-v1:0", "{}").get(0).content()).hasSize(1);
  }

  @Test
  void aTurnHasAtMostFiveDocumentsEachWithItsOwnName() {
    parts = List.of(parts.get(0), parts.get(0));
    assertThat(bedrock("", "{}", "{}", "{}"))
        .flatMap(ToolResultBlock::content)
        .filteredOn(block -> block.document() != null)
        .map(block -> block.document().name())
        .containsExactly("result-c0-1", "result-c0-2", "result-c1-1", "result-c1-2", "result-c2-1");
  }

  @Test
  void aPdfThatAnApiWouldRefuseStaysAStandIn() {
    for (byte[] bytes :
        List.of(
            "<html>".getBytes(UTF_8),
            "%PDF-1.7 /Encrypt 5 0 R".getBytes(UTF_8),
            Arrays.copyOf(PDF, 4_500_001))) {
      assertThat(Attachment.of(Content.bytes(bytes, "application/pdf"))).isEmpty();
    }
  }
}
