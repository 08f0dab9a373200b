package dev.toolrack.springai;

import dev.toolrack.providers.Provider;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

class SpringAi2ModelsTest extends ChatModelsContract {
  @Override
  ChatClient client(ChatModel model, SpringAiTools tools) {
    return ChatClient.builder(model).defaultTools(tools).build();
  }

  @Override
  ChatModel model(Provider api, String url) {
    return switch (api) {
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .options(
                  AnthropicChatOptions.builder()
                      .baseUrl(url)
                      .apiKey("none")
                      .maxRetries(0)
                      .model("m")
                      .build())
              .build();
      case GEMINI ->
          GoogleGenAiChatModel.builder()
              .genAiClient(google(url))
              .options(GoogleGenAiChatOptions.builder().model("m").build())
              .build();
      default ->
          OpenAiChatModel.builder()
              .options(
                  OpenAiChatOptions.builder()
                      .baseUrl(url)
                      .apiKey("none")
                      .maxRetries(0)
                      .model("m")
                      .build())
              .build();
    };
  }
}
