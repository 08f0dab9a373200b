package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.Connector;
import dev.toolrack.Connectors;
import dev.toolrack.RegistrationStatus;
import dev.toolrack.Tool;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code toolrack connectors} and its commands. */
@Command(
    name = "connectors",
    description =
        "List connectors, switch all the tools of one on or off, refresh one, and remove one.",
    footer = {"  toolrack connectors", "  toolrack connectors disable shop-api"})
final class ConnectorsCommand implements Runnable {
  private final CommandContext session;

  ConnectorsCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    Connectors connectors = session.rack().connectors();
    ArrayNode json = Output.array();
    Table table = new Table("SLUG", "STATUS", "TOOLS", "NAME");
    for (Connector connector : connectors.list()) {
      RegistrationStatus status =
          connectors.registrationStatus(connector.slug()).orElse(RegistrationStatus.DISABLED);
      json.addObject()
          .put("slug", connector.slug())
          .put("status", word(status))
          .put("name", connector.name())
          .put("toolCount", connector.tools().size());
      table.add(
          connector.slug(),
          Table.Cell.status(word(status), status == RegistrationStatus.ENABLED),
          connector.tools().size(),
          connector.name());
    }
    session.out().json(json);
    session
        .out()
        .table(
            table,
            "There are no connectors yet. 'toolrack tools add-api' and 'add-code' make them.");
  }

  @Command(
      name = "enable",
      description = "Offer a connector's tools again.",
      footer = "  toolrack connectors enable shop-api")
  void enable(@Parameters(paramLabel = "SLUG", description = "The connector.") String slug) {
    set(slug, RegistrationStatus.ENABLED);
  }

  @Command(
      name = "disable",
      description = "Stop offering a connector's tools, on running servers too.",
      footer = "  toolrack connectors disable shop-api")
  void disable(@Parameters(paramLabel = "SLUG", description = "The connector.") String slug) {
    set(slug, RegistrationStatus.DISABLED);
  }

  @Command(
      name = "remove",
      description = "Remove a connector with all its tools.",
      footer = "  toolrack connectors remove shop-api")
  void remove(@Parameters(paramLabel = "SLUG", description = "The connector.") String slug) {
    List<String> tools = session.rack().tools().inConnector(slug).stream().map(Tool::name).toList();
    if (!session.rack().connectors().remove(slug)) {
      throw CommandException.unknown("connector", slug, session.slugs());
    }
    session.forgetCommands();
    Output out = session.out();
    out.json(Output.object().put("connector", slug).set("removed", Output.array(tools)));
    out.line(
        "Removed the connector " + slug + " and its " + Messages.count(tools.size(), "tool") + ".");
  }

  private void set(String slug, RegistrationStatus status) {
    session.rack().connectors().setRegistrationStatus(slug, status);
    session.out().json(Output.object().put("slug", slug).put("status", word(status)));
    session.out().line("The connector " + slug + " is " + word(status) + ".");
  }

  private static String word(RegistrationStatus status) {
    return status.name().toLowerCase(Locale.ROOT);
  }
}
