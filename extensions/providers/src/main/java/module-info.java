/** Offers a view to the APIs of Anthropic, OpenAI, Gemini and Bedrock. */
@SuppressWarnings("module") // the adapters are built after this module
module dev.toolrack.providers {
  requires transitive dev.toolrack;

  exports dev.toolrack.providers;
  exports dev.toolrack.providers.schema to
      dev.toolrack.springai,
      dev.toolrack.langchain4j;
}
