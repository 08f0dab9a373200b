package dev.toolrack.cli;

import dev.toolrack.Configuration;
import dev.toolrack.StoreException;
import dev.toolrack.ToolException;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Set;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Puts an exception into words for someone who writes no Java. */
final class Messages {
  private Messages() {}

  static String of(ParameterException wrong) {
    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
    String problem = String.valueOf(wrong.getMessage()).replaceFirst("^Error: ", "");
    if (wrong instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      problem = unmatched(unmatched, command);
    }
    return sentence(problem) + " See '" + command + " --help'.";
  }

  private static String unmatched(UnmatchedArgumentException wrong, String command) {
    if (command.matches(".* secrets (set|rotate-key)")) {
      // What was not understood may well be the value, and is not repeated.
      return "an argument is not expected. The value comes from a prompt or standard input.";
    }
    String word = wrong.getUnmatched().get(0);
    if (wrong.isUnknownOption()) {
      String option = word.split("=", -1)[0];
      return "there is no option "
          + option
          + "."
          + Configuration.didYouMean(
              option, wrong.getCommandLine().getCommandSpec().optionsMap().keySet());
    }
    Set<String> commands = wrong.getCommandLine().getSubcommands().keySet();
    if (!commands.isEmpty() && word.equals("list")) {
      return "there is no command \"list\". A group such as 'toolrack tools' lists by itself.";
    }
    return commands.isEmpty()
        ? Json.write(word) + " is one argument too many. Put quotes around a value that has spaces."
        : String.valueOf(CommandException.unknown("command", word, commands).getMessage());
  }

  static String of(Throwable failure) {
    if (failure instanceof ExecutionException && failure.getCause() != null) {
      return of(failure.getCause());
    }
    if (failure instanceof OutOfMemoryError) {
      return "ran out of memory. Allow more, as with TOOLRACK_OPTS=-Xmx2g.";
    }
    String message = failure.getMessage();
    boolean meantForPeople =
        failure instanceof CommandException
            || failure instanceof IllegalArgumentException
            || failure instanceof IllegalStateException
            || failure instanceof StoreException
            || failure instanceof ToolException
            || failure instanceof UncheckedIOException;
    if (message == null || !meantForPeople) {
      return "failed unexpectedly: " + failure;
    }
    return sentence(
        failure.getCause() instanceof IOException cause
            ? message.replace(cause.toString(), reason(cause))
            : message);
  }

  /** The JDK says what is wrong with a file by the exception's class, and often by that alone. */
  private static String reason(IOException failure) {
    if (failure instanceof NoSuchFileException) {
      return "there is no such file. Check the path";
    }
    if (failure instanceof AccessDeniedException) {
      return "permission is denied. Check its owner and mode";
    }
    if (failure instanceof FileAlreadyExistsException) {
      return "a file stands where a folder is needed";
    }
    return String.valueOf(
        failure instanceof FileSystemException named && named.getReason() != null
            ? named.getReason()
            : failure.getMessage());
  }

  private static String sentence(String text) {
    return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
  }

  /** Returns such as "1 tool" or "2 tools". */
  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
