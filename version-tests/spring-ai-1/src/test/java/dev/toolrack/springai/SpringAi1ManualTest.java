package dev.toolrack.springai;

import dev.toolrack.providers.Provider;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.anthropic.api.AnthropicApi;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.retry.support.RetryTemplate;

class SpringAi1ManualTest extends ChatModelsContract {
  private final RetryTemplate once = RetryTemplate.builder().maxAttempts(1).build();

  @Override
  ChatClient client(ChatModel model, SpringAiTools tools) {
    ChatClient client = ChatClient.builder(model).defaultToolCallbacks(tools).build();
    return client;
  }

  @Override
  ChatModel model(Provider api, String url) {
    return switch (api) {
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .anthropicApi(AnthropicApi.builder().baseUrl(url).apiKey("none").build())
              .defaultOptions(AnthropicChatOptions.builder().model("m").maxTokens(100).build())
              .retryTemplate(once)
              .build();
      case GEMINI ->
          GoogleGenAiChatModel.builder()
              .genAiClient(google(url))
              .defaultOptions(GoogleGenAiChatOptions.builder().model("m").build())
              .retryTemplate(once)
              .build();
      default ->
          OpenAiChatModel.builder()
              .openAiApi(OpenAiApi.builder().baseUrl(url).apiKey("none").build())
              .defaultOptions(OpenAiChatOptions.builder().model("m").build())
              .retryTemplate(once)
              .build();
    };
  }
}
