package dev.toolrack.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.inventory.Inventory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack inventory} and its command. */
@Command(
    name = "inventory",
    description = "Print a content-free list of the enabled tools, for an auditor.",
    footer = {"  toolrack inventory --namespace shop.example > inventory.json"})
final class InventoryCommand implements Runnable {
  private final CommandContext session;

  @Option(
      names = "--namespace",
      paramLabel = "NS",
      description = "Required. Two or more DNS labels, which start each id.")
  @Nullable String namespace;

  @Option(names = "--toolset", paramLabel = "SET", description = "Only what this toolset offers.")
  @Nullable String toolset;

  InventoryCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    if (namespace == null) {
      throw new WrongUsage("give --namespace, such as shop.example.");
    }
    print(Inventory.of(session.view(toolset), namespace).toJson());
  }

  @Command(
      name = "schema",
      description = "Print the JSON Schema of an inventory.",
      footer = "  toolrack inventory schema")
  void schema() {
    print(Inventory.schemaJson());
  }

  /** The canonical text is ASCII and has no final newline, which only a terminal is given. */
  private void print(String canonical) {
    session
        .out()
        .verbatim((canonical + (session.shell().terminal().out() ? "\n" : "")).getBytes(UTF_8));
  }
}
