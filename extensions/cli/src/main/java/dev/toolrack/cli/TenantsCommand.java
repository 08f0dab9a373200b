package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.Tenants;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code toolrack tenants} and its command. */
@Command(
    name = "tenants",
    description = "List and remove tenants. One exists from the first thing that it stores.",
    footer = {"  toolrack tenants", "  toolrack keys create ops --admin --tenant acme"})
final class TenantsCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  TenantsCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  private Tenants tenants() {
    session.refuseTenant("the tenants belong to the rack.");
    return session.wholeRack().tenants();
  }

  @Override
  public void run() {
    ArrayNode json = Output.array();
    Table table = new Table("ID");
    for (String id : tenants().list()) {
      json.addObject().put("id", id);
      table.add(id);
    }
    out.json(json);
    out.table(table, "There are no tenants yet. Adding anything with --tenant ID makes one.");
  }

  @Command(
      name = "remove",
      description = "Remove a tenant with its tools, secrets, keys, approvals and log.",
      footer = "  toolrack tenants remove acme")
  void remove(@Parameters(paramLabel = "ID", description = "The tenant.") String id) {
    Tenants tenants = tenants();
    if (!tenants.remove(id)) {
      throw CommandException.unknown("tenant", id, tenants.list());
    }
    out.json(Output.object().put("removed", id));
    out.line("Removed the tenant " + id + " with all its data.");
  }
}
