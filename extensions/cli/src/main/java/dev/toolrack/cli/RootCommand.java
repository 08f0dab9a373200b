package dev.toolrack.cli;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code toolrack} itself, and the tree of commands below it. */
@Command(
    name = "toolrack",
    description = "Manages, runs and serves the tools that AI models call.",
    footer = {
      "  toolrack tools add-api --spec openapi.yaml --name \"Shop API\"",
      "  toolrack tools run shop_api_get_order --args '{\"order_id\": \"A-17\"}'",
      "  toolrack serve --stdio",
      "",
      "State is kept in TOOLRACK_HOME (~/.toolrack), or in the database TOOLRACK_DB.",
      "The exit status is 0 if done, 1 if refused or not OK, and 2 for wrong usage."
    })
final class RootCommand implements Runnable {
  private static final List<String> GROUPS =
      List.of(
          "tools",
          "toolsets",
          "connectors",
          "secrets",
          "keys",
          "approvals",
          "tenants",
          "inventory",
          "apply",
          "serve");

  private final CommandContext session;

  @Option(
      names = "--json",
      scope = ScopeType.INHERIT,
      arity = "0",
      description = "Print the result, or the error, as one line of JSON.")
  boolean json;

  @Option(
      names = "--tenant",
      scope = ScopeType.INHERIT,
      paramLabel = "ID",
      description = "Act in this tenant, and not on the rack itself.")
  @Nullable String tenant;

  @Option(
      names = {"-h", "--help"},
      scope = ScopeType.INHERIT,
      usageHelp = true,
      description = "Show this help.")
  boolean help;

  @Option(names = "--version", description = "Show the version.")
  boolean version;

  private RootCommand(CommandContext session) {
    this.session = session;
  }

  /** Reading annotations is slow, so the tree has only the chosen group, if there is such a one. */
  static CommandLine tree(CommandContext session, String chosen) {
    CommandLine root = new CommandLine(new RootCommand(session));
    for (String name : GROUPS.contains(chosen) ? List.of(chosen) : GROUPS) {
      root.addSubcommand(group(session, name));
    }
    layOutHelp(root);
    return root.setExpandAtFiles(false);
  }

  private static CommandLine group(CommandContext session, String name) {
    return switch (name) {
      case "tools" ->
          new CommandLine(new ToolsCommand(session))
              .addSubcommand(new AddCommand(session))
              .addSubcommand(new AddApiCommand(session))
              .addSubcommand(new AddCodeCommand(session))
              .addSubcommand(new AddMcpCommand(session))
              .addSubcommand(new GetCommand(session))
              .addSubcommand(new RunCommand(session))
              .addSubcommand(new ExportCommand(session));
      case "toolsets" -> new CommandLine(new ToolsetsCommand(session));
      case "connectors" ->
          new CommandLine(new ConnectorsCommand(session))
              .addSubcommand(new RefreshCommand(session));
      case "secrets" -> new CommandLine(new SecretsCommand(session));
      case "keys" -> new CommandLine(new KeysCommand(session));
      case "approvals" -> new CommandLine(new ApprovalsCommand(session));
      case "tenants" -> new CommandLine(new TenantsCommand(session));
      case "inventory" -> new CommandLine(new InventoryCommand(session));
      case "apply" -> new CommandLine(new ApplyCommand(session));
      default -> new CommandLine(new ServeCommand(session));
    };
  }

  private static void layOutHelp(CommandLine command) {
    command
        .getCommandSpec()
        .usageMessage()
        .sortOptions(false)
        .sortSynopsis(false)
        .longOptionsMaxWidth(26)
        .descriptionHeading("%n")
        .parameterListHeading("%n")
        .optionListHeading("%n")
        .commandListHeading("%nCommands:%n")
        .footerHeading("%nExamples:%n");
    command.getSubcommands().values().forEach(RootCommand::layOutHelp);
  }

  @Override
  public void run() {
    if (!version) {
      throw new WrongUsage("name a command: " + String.join(", ", GROUPS) + ".");
    }
    String number =
        Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "unknown");
    session.out().json(Output.object().put("version", number));
    session.out().line("toolrack " + number);
  }
}
