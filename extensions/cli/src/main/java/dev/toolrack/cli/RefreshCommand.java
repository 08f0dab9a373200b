package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolException;
import dev.toolrack.mcptarget.McpListing;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack connectors refresh}. */
@Command(
    name = "refresh",
    description = "Show how an MCP server's tools differ from the pinned ones, and accept that.",
    footer = {"  toolrack connectors refresh docs", "  toolrack connectors refresh docs --accept"})
final class RefreshCommand implements Runnable {
  private final CommandContext session;

  @Parameters(paramLabel = "SLUG", description = "The connector.")
  String slug = "";

  @Option(names = "--accept", description = "Pin what the server has now.")
  boolean accept;

  @Option(
      names = "--fingerprint",
      paramLabel = "HASH",
      description = "With --accept, refuse anything but what was shown with this hash.")
  @Nullable String fingerprint;

  @Option(names = "--replace", description = AdditionSummary.REPLACE)
  boolean replace;

  RefreshCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    if (!session.slugs().contains(slug)) {
      throw CommandException.unknown("connector", slug, session.slugs());
    }
    session.finishOnSignal();
    McpListing listing;
    try (ProgressLine progress =
        ProgressLine.start(session.shell(), "Asking the server for its tools")) {
      listing = session.mcp().refresh(session.rack(), slug, session.user(null));
    } catch (ToolException e) {
      throw new CommandException(String.valueOf(e.getMessage()));
    }
    if (fingerprint != null && !fingerprint.equals(listing.fingerprint())) {
      throw new CommandException(
          "the server's tools do not have this fingerprint, so nothing was accepted. Run this without --accept and --fingerprint to see what they are now.");
    }
    boolean differs = !listing.changes().isEmpty();
    if (accept && differs) {
      AdditionSummary.register(session, listing.connector(), replace);
    }
    Output out = session.out();
    listing.changes().forEach(out::line);
    if (!differs) {
      out.line("The server has the pinned definitions.");
    } else if (accept) {
      out.line("Accepted " + Messages.count(listing.changes().size(), "change") + ".");
    } else {
      out.hint(
          "Clients see none of this until 'toolrack connectors refresh "
              + slug
              + session.tenantOption()
              + " --accept --fingerprint "
              + listing.fingerprint()
              + "'.");
    }
    ObjectNode json =
        Output.object().put("fingerprint", listing.fingerprint()).put("isAccepted", accept);
    json.set("changes", Output.array(listing.changes()));
    out.json(json.set("skipped", AddMcpCommand.printSkipped(out, listing)));
  }
}
