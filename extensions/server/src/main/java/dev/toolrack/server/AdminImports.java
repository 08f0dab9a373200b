package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Connector;
import dev.toolrack.InputSchema;
import dev.toolrack.Rack;
import dev.toolrack.Risk;
import dev.toolrack.RiskException;
import dev.toolrack.Target;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import dev.toolrack.openapi.Remark;
import dev.toolrack.script.ScriptSource;
import dev.toolrack.script.ScriptTarget;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * The admin API's imports. They take text or an http URL, and never call a reader that takes a
 * path.
 */
final class AdminImports {
  /** A new host has its own remedies, so that no script which always forces can leak a secret. */
  private static final Set<Risk> FORCEABLE = Set.of(Risk.REMOVAL, Risk.LOST_GUARD);

  private final Rack rack;
  private final AdminSettings settings;

  AdminImports(Rack rack, AdminSettings settings) {
    this.rack = rack;
    this.settings = settings;
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "importDefinitions", this::definitions,
        "importOpenApi", this::openApi,
        "importScript", this::script);
  }

  private AdminReply definitions(AdminRequest request) {
    List<Tool> tools = Tool.listFromJson(Json.write(request.json()));
    rack.tools().registerAll(tools);
    return AdminReply.created(null, names(tools));
  }

  private AdminReply openApi(AdminRequest request) {
    JsonNode fields = request.fields();
    OpenApiImport imported = read(importer(fields), fields);
    ObjectNode report = report(imported.connector(), imported.filteredOut());
    imported
        .secrets()
        .forEach(
            (name, description) ->
                report
                    .withArrayProperty("secrets")
                    .addObject()
                    .put("name", name)
                    .put("description", description)
                    .put("isSet", rack.secrets().allowedHosts(name).isPresent()));
    addRemarks(report.withArrayProperty("skipped"), imported.skipped());
    addRemarks(report.withArrayProperty("notes"), imported.notes());
    return register(imported.connector(), fields, report);
  }

  private OpenApiImporter importer(JsonNode fields) {
    // A request may lower the host's limit, and never raise it.
    int maxBytes =
        Math.min(
            settings.maxImportBytes(), fields.path("maxDocumentBytes").asInt(Integer.MAX_VALUE));
    ObjectNode shared = AdminReply.object().setAll((ObjectNode) fields);
    return OpenApiImporter.fromJson(shared.remove(List.of("url", "document", "replace", "force")))
        .downloadWith(download())
        .maxDocumentBytes(maxBytes);
  }

  /** Nothing is downloaded for a tenant that its own tools could not fetch. */
  private HttpTarget.Builder download() {
    if (!(rack instanceof Tenant tenant)) {
      return settings.download();
    }
    try (HttpTarget http = settings.download().build()) {
      checkAllowed(http);
    }
    return settings.download().copy().within(tenant.limits());
  }

  /** The rack refuses such tools too, but only after the import has downloaded or run something. */
  private void checkAllowed(Target target) {
    if (rack instanceof Tenant tenant && !tenant.limits().allows(target)) {
      throw new StatusException(
          400, "The host does not allow this tenant tools of type " + target.type() + ".");
    }
  }

  private static OpenApiImport read(OpenApiImporter importer, JsonNode fields) {
    if (fields.has("url") == fields.has("document")) {
      throw new StatusException(400, "Send exactly one of url and document.");
    }
    JsonNode document = fields.get("document");
    if (document != null) {
      return importer.readText(document.isTextual() ? document.asText() : Json.write(document));
    }
    try {
      return importer.read(url(fields.get("url")));
    } catch (UncheckedIOException e) {
      throw new StatusException(502, String.valueOf(e.getMessage()));
    }
  }

  private static URI url(JsonNode text) {
    try {
      return new URI(text.asText());
    } catch (URISyntaxException e) {
      throw new StatusException(400, "url is not a URL: " + e.getReason() + ".");
    }
  }

  private static void addRemarks(ArrayNode json, List<Remark> remarks) {
    remarks.forEach(
        remark ->
            json.addObject().put("operation", remark.operation()).put("reason", remark.reason()));
  }

  private AdminReply script(AdminRequest request) {
    JsonNode fields = request.fields();
    // This comes first, since a host without a script target lacks the classes below.
    if (settings.scripts().isEmpty()) {
      throw new StatusException(
          400,
          "This server imports no scripts. Its host can add a language with AdminSettings.scripts.");
    }
    ScriptSource source =
        ScriptSource.of(fields.get("fileName").asText(), fields.get("code").asText());
    if (fields.has("name")) {
      source = source.withName(fields.get("name").asText());
    }
    if (fields.has("inputSchema")) {
      source = source.withSchema(InputSchema.fromJson(fields.get("inputSchema")));
    }
    ScriptTarget target = settings.scripts().get(source.type());
    if (target == null) {
      throw new StatusException(
          400,
          "This server imports no "
              + source.type()
              + " scripts. Its host can add the language with AdminSettings.scripts.");
    }
    // As a Target, since checking an assignment would load a class that the host may lack.
    checkAllowed(Target.class.cast(target));
    Connector connector = target.connector(source);
    return register(connector, fields, report(connector, 0));
  }

  static ObjectNode report(Connector connector, int filteredOut) {
    ObjectNode report = names(connector.tools());
    List.of("secrets", "skipped", "notes").forEach(report::putArray);
    return report.put("filteredOut", filteredOut);
  }

  private static ObjectNode names(List<Tool> tools) {
    ObjectNode json = AdminReply.object();
    tools.stream().map(Tool::name).forEach(json.putArray("tools")::add);
    return json;
  }

  /** The rack replaces a connector unasked, and with it would go the tools of an unrelated one. */
  AdminReply register(Connector connector, JsonNode fields, ObjectNode report) {
    boolean exists = rack.connectors().registrationStatus(connector.slug()).isPresent();
    if (fields.path("replace").booleanValue()) {
      replace(connector, fields);
    } else if (!refusingRisks(() -> rack.connectors().registerIfAbsent(connector))) {
      throw new StatusException(
          409,
          "There is already a connector "
              + Json.write(connector.slug())
              + ". Choose another name, or set replace to true.");
    }
    report.set("connector", new AdminConnectors(rack).json(connector));
    return exists
        ? AdminReply.ok(report)
        : AdminReply.created("/connectors/" + connector.slug(), report);
  }

  void replace(Connector connector, JsonNode fields) {
    Risk[] accepted =
        fields.path("force").booleanValue() ? FORCEABLE.toArray(Risk[]::new) : new Risk[0];
    refusingRisks(
        () -> {
          rack.connectors().register(connector, accepted);
          return true;
        });
  }

  private static boolean refusingRisks(BooleanSupplier change) {
    try {
      return change.getAsBoolean();
    } catch (RiskException e) {
      throw new StatusException(
          409,
          e.reasons()
              + (FORCEABLE.containsAll(e.risks()) ? " To go ahead, set force to true." : ""));
    }
  }
}
