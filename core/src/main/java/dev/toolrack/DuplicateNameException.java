package dev.toolrack;

/** A change that would give two tools the same name, in the rack or in one toolset. */
public final class DuplicateNameException extends DefinitionException {
  /** Creates the exception. */
  public DuplicateNameException(String message) {
    super(message);
  }
}
