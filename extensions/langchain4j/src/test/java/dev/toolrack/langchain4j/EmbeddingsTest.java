package dev.toolrack.langchain4j;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.embedding.Embedding;
import dev.langchain4j.data.segment.TextSegment;
import dev.langchain4j.model.embedding.EmbeddingModel;
import dev.langchain4j.model.output.Response;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import java.util.List;
import org.junit.jupiter.api.Test;

class EmbeddingsTest {
  private final EmbeddingModel model =
      new EmbeddingModel() {
        @Override
        public Response<List<Embedding>> embedAll(List<TextSegment> texts) {
          return Response.from(
              texts.stream().map(text -> Embedding.from(vectorOf(text.text()))).toList());
        }
      };

  @Test
  void aModelFindsAToolThatSharesNoWordWithTheQuery() {
    try (Toolrack rack =
        Toolrack.builder().embeddings(LangChain4jTools.embeddings(model)).build()) {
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
