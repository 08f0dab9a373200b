package dev.toolrack.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** A step of the build, so that opening a shell need not start a JVM. */
public final class CompletionScript {
  private CompletionScript() {}

  /** Writes the completion script for Bash and Zsh to the file that is named. */
  public static void main(String[] arguments) throws IOException {
    CommandContext unused = new CommandContext(Shell.ofThisProcess(), false);
    Files.writeString(
        Path.of(arguments[0]), AutoComplete.bash("toolrack", RootCommand.tree(unused, "")));
  }
}
