package dev.toolrack;

import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.Collection;

/** A change that names a tool, toolset or connector which the rack does not have. */
public final class UnknownNameException extends DefinitionException {
  /** Creates the exception, whose message suggests the nearest of the known names. */
  public UnknownNameException(String kind, String name, Collection<String> known) {
    super("there is no " + kind + " " + Text.quote(name) + "." + Spelling.didYouMean(name, known));
  }
}
