package dev.toolrack;

import dev.toolrack.text.Text;

/**
 * A mistake of the host in a tool, schema, toolset, connector or secret. The message says what is
 * wrong, where, and how to fix it. The catalog is as it was before the refused change.
 */
public class DefinitionException extends IllegalArgumentException {
  /** Creates the exception. A target gets one from {@link Configuration#refuse} instead. */
  public DefinitionException(String message) {
    super(message);
  }

  /** Creates one whose message starts with its subject, as in {@code tool "name": ...}. */
  public DefinitionException(String kind, String name, String problem) {
    super(Text.subject(kind, name) + problem);
  }
}
