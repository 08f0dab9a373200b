package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.server.ApiKey;
import dev.toolrack.server.ApiKeys;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack keys} and its commands. */
@Command(
    name = "keys",
    description = "List, create and revoke the server's API keys.",
    footer = {"  toolrack keys", "  toolrack keys create help-desk --toolset support"})
final class KeysCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  KeysCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    ArrayNode json = Output.array();
    Table table = new Table("NAME", "CREATED", "OPENS");
    for (ApiKey key : ApiKeys.of(session.rack()).list()) {
      json.addObject()
          .put("name", key.name())
          .put("created", key.created().toString())
          .put("isAdmin", key.isAdmin())
          .set("toolsets", Output.array(key.toolsets()));
      table.add(
          key.name(),
          LocalDate.ofInstant(key.created(), ZoneId.systemDefault()),
          key.isAdmin()
              ? "everything (admin)"
              : key.toolsets().isEmpty()
                  ? "nothing (its toolsets were deleted)"
                  : String.join(", ", key.toolsets()));
    }
    out.json(json);
    out.table(
        table,
        "There are no API keys yet. Make one with 'toolrack keys create NAME --admin"
            + session.tenantOption()
            + "'.");
  }

  @Command(
      name = "create",
      description = "Create an API key and print it. It cannot be shown again.",
      customSynopsis = {
        "toolrack keys create [-h] [--json] [--tenant=ID] NAME",
        "                            (--admin | --toolset=SET...)"
      },
      footer = {
        "  toolrack keys create me --admin",
        "  toolrack keys create help-desk --toolset support > help-desk.key"
      })
  void create(
      @Parameters(paramLabel = "NAME", description = "Names the caller in the log.") String name,
      @Option(names = "--admin", description = "For every tool, and the admin API.") boolean admin,
      @Option(
              names = "--toolset",
              paramLabel = "SET",
              description = "For this toolset only. Can be repeated.")
          @Nullable List<String> toolsets) {
    if (admin == (toolsets != null)) {
      throw new WrongUsage("give either --admin or --toolset SET.");
    }
    ApiKeys keys = ApiKeys.of(session.rack());
    String key = toolsets == null ? keys.createAdmin(name) : keys.create(name, toolsets);
    out.json(Output.object().put("name", name).put("key", key));
    out.line(key);
  }

  @Command(
      name = "revoke",
      description = "Revoke an API key, on running servers too.",
      footer = "  toolrack keys revoke help-desk")
  void revoke(@Parameters(paramLabel = "NAME", description = "The key's name.") String name) {
    ApiKeys keys = ApiKeys.of(session.rack());
    if (!keys.revoke(name)) {
      throw keys.verify(name).isPresent()
          ? new CommandException(
              "that is the key itself. Give its name, which 'toolrack keys' lists.")
          : CommandException.unknown(
              "API key", name, keys.list().stream().map(ApiKey::name).toList());
    }
    out.json(Output.object().put("revoked", name));
    out.line("Revoked the API key " + name + ".");
  }
}
