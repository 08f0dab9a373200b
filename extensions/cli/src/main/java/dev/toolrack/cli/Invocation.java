package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.ExecutionException;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.RunLast;

/** One run of the program, from its arguments to its exit status. */
final class Invocation {
  static final int DONE = 0;
  static final int REFUSED = 1;
  static final int WRONG_USAGE = 2;
  private static final String TENANT = "--tenant";

  private Invocation() {}

  static int run(Shell shell, String... arguments) {
    // These decide the form of an error in parsing, so they are found before it.
    List<String> words = Stream.of(arguments).takeWhile(word -> !word.equals("--")).toList();
    boolean json = words.contains("--json") && !words.contains("--stdio");
    String group =
        IntStream.range(0, words.size())
            .filter(i -> i == 0 || !words.get(i - 1).equals(TENANT))
            .mapToObj(words::get)
            .filter(word -> !word.startsWith("-"))
            .findFirst()
            .orElse("");

    CommandContext session = new CommandContext(shell, json);
    try (session) {
      return execute(session, RootCommand.tree(session, group).parseArgs(arguments));
    } catch (ParameterException e) {
      session.out().error("usage", Messages.of(e));
      return WRONG_USAGE;
    } catch (RuntimeException | VirtualMachineError | LinkageError e) {
      session.out().error("refused", Messages.of(e));
      return REFUSED;
    }
  }

  private static int execute(CommandContext session, ParseResult parsed) {
    List<CommandLine> path = parsed.asCommandLineList();
    CommandLine last = path.get(path.size() - 1);
    if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)
        || parsed.originalArgs().isEmpty()) {
      Shell shell = session.shell();
      last.setUsageHelpWidth(Math.max(55, Math.min(100, shell.terminal().columns())));
      session
          .out()
          .verbatim(last.getUsageMessage(shell.hasColour() ? Ansi.ON : Ansi.OFF).getBytes(UTF_8));
      return DONE;
    }
    for (ParseResult outer = parsed; outer.hasSubcommand(); outer = outer.subcommand()) {
      for (OptionSpec option : outer.matchedOptions()) {
        if (!List.of("--json", TENANT).contains(option.longestName())) {
          throw new ParameterException(
              last, option.longestName() + " cannot stand before " + last.getCommandName() + ".");
        }
      }
    }
    List<String> tenants =
        path.stream()
            .map(CommandLine::getParseResult)
            .filter(level -> level.hasMatchedOption(TENANT))
            .map(level -> level.matchedOptionValue(TENANT, ""))
            .toList();
    if (tenants.size() > 1) {
      throw new ParameterException(last, "give --tenant once.");
    }
    tenants.forEach(session::actIn);
    try {
      return new RunLast().execute(parsed);
    } catch (ExecutionException e) {
      if (e.getCause() instanceof WrongUsage wrong) {
        throw new ParameterException(last, wrong.getMessage());
      }
      throw e;
    }
  }
}
