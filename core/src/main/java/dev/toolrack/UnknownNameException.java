package dev.toolrack;

import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.Collection;

/** A change that names a tool, toolset or connector which the rack does not have. */
public final class UnknownNameException extends DefinitionException {
  UnknownNameException(String kind, String name, Collection<String> known) {
    super("there is no " + kind + " " + Text.quote(name) + "." + Spelling.didYouMean(name, known));
  }
}
