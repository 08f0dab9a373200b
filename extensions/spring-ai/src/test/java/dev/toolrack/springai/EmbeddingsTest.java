package dev.toolrack.springai;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.ai.document.Document;
import org.springframework.ai.embedding.Embedding;
import org.springframework.ai.embedding.EmbeddingModel;
import org.springframework.ai.embedding.EmbeddingRequest;
import org.springframework.ai.embedding.EmbeddingResponse;

class EmbeddingsTest {
  private final EmbeddingModel model =
      new EmbeddingModel() {
        @Override
        public EmbeddingResponse call(EmbeddingRequest request) {
          List<String> texts = request.getInstructions();
          return new EmbeddingResponse(
              IntStream.range(0, texts.size())
                  .mapToObj(i -> new Embedding(vectorOf(texts.get(i)), i))
                  .toList());
        }

        @Override
        public float[] embed(Document document) {
          return vectorOf(document.getText());
        }
      };

  @Test
  void aModelFindsAToolThatSharesNoWordWithTheQuery() {
    try (Toolrack rack = Toolrack.builder().embeddings(SpringAiTools.embeddings(model)).build()) {
      rack.tools().register(Tool.builder("forecast").build(), call -> ToolResult.of(1));
      rack.tools().register(Tool.builder("refund").build(), call -> ToolResult.of(2));

      assertThat(rack.view().search("money back", 5))
          .extracting(ToolDescriptor::name)
          .containsExactly("refund");
    }
  }

  private static float[] vectorOf(String text) {
    return text.contains("forecast") ? new float[] {1, 0} : new float[] {0, 1};
  }
}
