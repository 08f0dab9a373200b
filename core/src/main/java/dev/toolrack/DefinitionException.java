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

  /** Returns an exception whose message starts with its subject: {@code tool "name": ...}. */
  static DefinitionException about(String kind, String name, String problem) {
    return new DefinitionException(subject(kind, name) + problem);
  }

  static String subject(String kind, String name) {
    return kind + " " + Text.quote(name) + ": ";
  }
}
