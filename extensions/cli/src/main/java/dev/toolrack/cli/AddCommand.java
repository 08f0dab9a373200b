package dev.toolrack.cli;

import dev.toolrack.Tool;
import dev.toolrack.rackfile.ToolFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack tools add}. */
@Command(
    name = "add",
    description = "Add the tools that a JSON or YAML file defines: all of them, or none.",
    footer = {
      "  toolrack tools add --file tools.json",
      "  toolrack tools add --file tools.yaml --replace"
    })
final class AddCommand implements Runnable {
  private final CommandContext session;

  @Option(
      names = "--file",
      required = true,
      paramLabel = "FILE",
      description = "One definition, or an array of them.")
  Path file = Path.of("");

  @Option(
      names = "--replace",
      description = "Replace tools of the same name, which keep their toolsets and overrides.")
  boolean replace;

  AddCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    List<Tool> tools = ToolFile.read(file);
    if (tools.isEmpty()) {
      throw new CommandException(file + " defines no tool.");
    }
    for (Tool tool : tools) {
      if (tool.type().isEmpty()) {
        throw new CommandException(
            "tool \""
                + tool.name()
                + "\": type is missing. Add http, javascript or python, and its configuration.");
      }
    }
    AdditionSummary addition = new AdditionSummary(session, tools, null);
    if (!replace && !addition.replaced().isEmpty()) {
      throw new CommandException(
          "there is already a tool "
              + addition.replaced().get(0)
              + ". Rename it, or pass --replace.");
    }
    try (ProgressLine progress =
        ProgressLine.start(session.shell(), "Checking " + Messages.count(tools.size(), "tool"))) {
      if (replace) {
        session.rack().tools().putAll(tools);
      } else {
        session.rack().tools().registerAll(tools);
      }
    }
    session.out().json(addition.toJson());
    addition.printChanges();
    addition.printSecrets(Map.of(), List.of());
  }
}
