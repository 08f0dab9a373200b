package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import dev.toolrack.openapi.Remark;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code toolrack tools add-api}. */
@Command(
    name = "add-api",
    description = {
      "Import an OpenAPI 3 or Swagger 2.0 document as a connector, or update it.",
      "Each filter can be repeated. An operation must pass each kind that is given."
    },
    footer = {
      "  toolrack tools add-api --spec openapi.yaml --name \"Shop API\"",
      "  toolrack tools add-api --spec shop.json --name Shop --method GET --tag orders",
      "  toolrack tools add-api --spec shop.json --name Shop --secret bearer=token"
    })
final class AddApiCommand implements Runnable {
  private static final int MAX_REMARKS = 5;

  private final CommandContext session;

  @Option(
      names = "--spec",
      required = true,
      paramLabel = "FILE_OR_URL",
      description = "OpenAPI 3 or Swagger 2.0, in JSON or YAML.")
  String spec = "";

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "Names the connector, and starts each tool's name.")
  String name = "";

  @Mixin ImportOptions options = new ImportOptions();

  @Option(names = "--replace", description = AdditionSummary.REPLACE)
  boolean replace;

  AddApiCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    OpenApiImporter importer = options.importer(name);
    OpenApiImport api;
    AdditionSummary addition;
    try (ProgressLine progress = ProgressLine.start(session.shell(), "Reading the document")) {
      api =
          spec.matches("[A-Za-z]{2,}://.*")
              ? importer.downloadWith(session.download()).read(ImportOptions.url("--spec", spec))
              : importer.read(Path.of(spec));
      int count = api.connector().tools().size();
      if (count == 0) {
        throw new CommandException(
            "no operation became a tool, so nothing was changed. "
                + (api.skipped().isEmpty()
                    ? "Check the document and the filters."
                    : api.skipped().get(0)));
      }
      progress.next("Storing " + Messages.count(count, "tool"));
      addition = AdditionSummary.register(session, api.connector(), replace);
    }
    ObjectNode json = addition.toJson().put("filteredOut", api.filteredOut());
    addition.printChanges();
    if (api.filteredOut() > 0) {
      session
          .out()
          .line("The filters left out " + Messages.count(api.filteredOut(), "operation") + ".");
    }
    ListSize size = ListSize.of(api.connector());
    json.put("listTokens", size.tokens());
    size.print(session.out());
    report(
        api.skipped(),
        "Skipped " + Messages.count(api.skipped().size(), "operation"),
        json.putArray("skipped"));
    report(api.notes(), Messages.count(api.notes().size(), "note"), json.putArray("notes"));

    addition.printSecrets(api.secrets(), api.oauthFlows());
    if (!api.oauthFlows().isEmpty()) {
      json.set("oauthFlows", Json.parse(Json.write(api.oauthFlows())));
    }

    session.out().json(json);
  }

  private void report(List<Remark> remarks, String heading, ArrayNode json) {
    Output out = session.out();
    remarks.forEach(
        remark ->
            json.addObject().put("operation", remark.operation()).put("reason", remark.reason()));
    if (!remarks.isEmpty()) {
      out.heading(heading);
      remarks.stream().limit(MAX_REMARKS).forEach(remark -> out.line("  " + remark));
    }
    if (remarks.size() > MAX_REMARKS) {
      out.line("  and " + (remarks.size() - MAX_REMARKS) + " more, which --json lists");
    }
  }
}
