package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import dev.toolrack.openapi.Remark;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** {@code toolrack tools add-api}. */
@Command(
    name = "add-api",
    description = {
      "Import an OpenAPI document as a connector, or update it.",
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
      description = "OpenAPI 3, in JSON or YAML.")
  String spec = "";

  @Option(
      names = "--name",
      required = true,
      paramLabel = "NAME",
      description = "Names the connector, and starts each tool's name.")
  String name = "";

  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "Where calls go, in place of the document's servers.")
  @Nullable String baseUrl;

  @Option(
      names = "--secret",
      paramLabel = "SCHEME=NAME",
      description = "The name of the secret for a security scheme.")
  List<String> secrets = new ArrayList<>();

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "A header for every request. It may use {{secret:NAME}}.")
  List<String> headers = new ArrayList<>();

  @Option(names = "--replace", description = AdditionSummary.REPLACE)
  boolean replace;

  @Option(names = "--tag", paramLabel = "TAG", description = "Only operations with this tag.")
  List<String> tags = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "Only those with this HTTP method.")
  List<String> methods = new ArrayList<>();

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Only those at or below this path. * is any one segment.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--operation",
      paramLabel = "ID",
      description = "Only the one with this operationId.")
  List<String> operations = new ArrayList<>();

  AddApiCommand(CommandContext session) {
    this.session = session;
  }

  @Override
  public void run() {
    OpenApiImporter importer = importer();
    OpenApiImport api;
    AdditionSummary addition;
    try (ProgressLine progress = ProgressLine.start(session.shell(), "Reading the document")) {
      api =
          spec.matches("[A-Za-z]{2,}://.*")
              ? importer.read(url("--spec", spec))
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
    report(
        api.skipped(),
        "Skipped " + Messages.count(api.skipped().size(), "operation"),
        json.putArray("skipped"));
    report(api.notes(), Messages.count(api.notes().size(), "note"), json.putArray("notes"));
    addition.printSecrets(api.secrets());
    session.out().json(json);
  }

  private OpenApiImporter importer() {
    OpenApiImporter importer = OpenApiImporter.named(name);
    if (baseUrl != null) {
      importer.baseUrl(url("--base-url", baseUrl));
    }
    for (String pair : secrets) {
      int equals = pair.lastIndexOf('=');
      if (equals < 1) {
        throw new WrongUsage(
            "--secret takes SCHEME=NAME: a security scheme, and the name of a secret.");
      }
      importer.secret(pair.substring(0, equals), pair.substring(equals + 1));
    }
    for (String header : headers) {
      String[] parts = header.split(":", 2);
      if (parts.length < 2 || parts[0].contains("{{")) {
        throw new WrongUsage("--header takes 'NAME: VALUE', as in 'X-Key: {{secret:shop_key}}'.");
      }
      importer.header(parts[0].strip(), parts[1].strip());
    }
    tags.forEach(importer::tags);
    methods.forEach(importer::methods);
    paths.forEach(importer::paths);
    operations.forEach(importer::operationIds);
    return importer;
  }

  /** The message leaves the URL out, since it may hold a credential. */
  private static URI url(String option, String text) {
    if (!text.contains("://")) {
      throw new WrongUsage(option + " must start with https:// or http://.");
    }
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new WrongUsage(option + " is not a URL: " + e.getReason() + ".");
    }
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
