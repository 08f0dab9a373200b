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
    return wire().subset() != null;
  }

  Wire wire() {
    return switch (this) {
      case ANTHROPIC -> new AnthropicWire();
      case OPENAI_CHAT -> new OpenAiChatWire();
      case OPENAI_RESPONSES -> new OpenAiResponsesWire();
      case GEMINI -> new GeminiWire();
      case BEDROCK -> new BedrockWire();
    };
  }
}
