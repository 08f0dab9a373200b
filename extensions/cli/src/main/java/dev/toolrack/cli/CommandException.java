package dev.toolrack.cli;

import dev.toolrack.Configuration;
import dev.toolrack.json.Json;
import java.util.Collection;

/** Ends a command with a message that says what is wrong and how to fix it. */
final class CommandException extends RuntimeException {
  CommandException(String message) {
    super(message);
  }

  static CommandException unknown(String kind, String name, Collection<String> known) {
    return new CommandException(
        "there is no "
            + kind
            + " "
            + Json.write(name)
            + "."
            + Configuration.didYouMean(name, known));
  }
}
