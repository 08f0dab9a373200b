/** Offers a view to the APIs of Anthropic, OpenAI, Gemini and Bedrock. */
module dev.toolrack.providers {
  requires transitive dev.toolrack;

  exports dev.toolrack.providers;
}
