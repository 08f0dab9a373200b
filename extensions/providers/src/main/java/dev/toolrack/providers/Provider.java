package dev.toolrack.providers;

/** A model API. */
public enum Provider {
  /** Anthropic's Messages API. */
  ANTHROPIC,
  /** OpenAI's Chat Completions API, which many other servers offer too. */
  OPENAI_CHAT,
  /** OpenAI's Responses API. */
  OPENAI_RESPONSES,
  /** Gemini's {@code generateContent}. */
  GEMINI,
  /** Amazon Bedrock's Converse API. */
  BEDROCK;

  /** Returns whether {@link ProviderTools#strict()} can be used with this API. */
  public boolean hasStrictMode() {
    return format("").subset() != null;
  }

  /** Takes the id of the model, which is empty if it is not known. */
  ApiFormat format(String model) {
    return switch (this) {
      case ANTHROPIC -> new AnthropicFormat();
      case OPENAI_CHAT -> new OpenAiChatFormat();
      case OPENAI_RESPONSES -> new OpenAiResponsesFormat();
      case GEMINI -> new GeminiFormat(model);
      case BEDROCK -> new BedrockFormat(model);
    };
  }
}
