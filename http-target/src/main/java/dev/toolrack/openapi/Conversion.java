package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Limits;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** One run of an importer: each chosen operation becomes a tool, or is skipped with its reason. */
final class Conversion {
  private static final int MAX_DESCRIPTION = 16_000;
  private static final Pattern ONE_TYPE = Pattern.compile("[ -z&&[^*]]+");
  private static final Set<String> READS =
      Set.of("OPTIONS", "TRACE", "QUERY", "PROPFIND", "REPORT", "SEARCH");

  private final Documents documents;
  private final Settings settings;
  private final Servers servers;
  private final Security security;
  private final Shapes shapes;
  private final OperationInputs inputs;
  private final ResultShapes results;
  private final OAuthFlows flows = new OAuthFlows();
  private final Map<String, String> secrets = new HashMap<>();

  /** Many operations take the same arguments, and can share one compiled schema. */
  private final Map<String, InputSchema> schemas = new HashMap<>();

  private final Set<Remark> notes = new LinkedHashSet<>();
  private String current = "";
  private long bytesMade;

  private Conversion(Documents documents, Settings settings, List<Operation> chosen) {
    this.documents = documents;
    this.settings = settings;
    this.servers = new Servers(documents, settings);
    this.security = new Security(documents, settings, chosen);
    this.shapes = new Shapes(documents, this::note);
    this.inputs = new OperationInputs(documents, settings, shapes, security, this::note);
    this.results = new ResultShapes(documents);
    servers.checkVariables(chosen);
  }

  static OpenApiImport run(Documents documents, Settings settings) {
    List<Remark> skipped = new ArrayList<>();
    List<Operation> all = Operation.allIn(documents, skipped::add);
    if (all.isEmpty() && skipped.isEmpty()) {
      throw new DefinitionException("the document has no operations under \"paths\".");
    }
    Map<String, String> names = ImportedNames.ofTools(all, settings.prefix, settings.maxNameLength);
    List<Operation> chosen = settings.filters.choose(all);
    Conversion conversion = new Conversion(documents, settings, chosen);
    Map<String, Tool> tools = new HashMap<>();
    try (HttpTarget target = HttpTarget.create()) {
      for (Operation operation : chosen) {
        String name = requireNonNull(names.get(operation.label()));
        try {
          if (tools.containsKey(name)) {
            throw new UnusableException("another operation has its name, " + name);
          }
          tools.put(name, conversion.tool(operation, name, target));
        } catch (UnusableException e) {
          skipped.add(new Remark(operation.label(), requireNonNull(e.getMessage())));
        }
      }
    }
    documents
        .root()
        .path("webhooks")
        .properties()
        .forEach(
            hook ->
                conversion.notes.add(
                    new Remark(
                        "webhook " + hook.getKey(), "the API sends it, so it is not a tool")));
    conversion.inputs.checkSettings();
    Connector connector = Connector.of(settings.slug, settings.name, tools.values());
    return new OpenApiImport(
        settings.baseUrl == null ? connector.untrusted() : connector,
        conversion.secrets,
        conversion.flows.all(),
        skipped,
        conversion.notes,
        all.size() - chosen.size());
  }

  private void note(String reason) {
    notes.add(new Remark(current, reason));
  }

  private Tool tool(Operation listed, String name, HttpTarget target) {
    current = listed.label();
    Operation operation =
        new Operation(
            listed.method(), listed.path(), documents.resolve(listed.json()), listed.item());
    documents.notesOn(operation).forEach(this::note);
    String server = servers.of(operation);
    HttpConfiguration request = new HttpConfiguration(operation.method());
    Map<String, String> needed = security.apply(operation, request, this::note);
    Arguments arguments = inputs.of(operation, request, needed);
    arguments.addTo(request);
    addAccept(operation, request);

    Tool.Builder builder =
        Tool.builder(name).description(description(operation, name)).tags(operation.tags());
    results.of(operation).ifPresent(builder::resultShape);
    // Documents are loose about formats, and only the server knows what it takes.
    builder.checkFormats(false);
    if (READS.contains(operation.method())) {
      builder.sideEffect(SideEffect.READ_ONLY);
    }
    Tool tool;
    String schema;
    try {
      schema = Json.write(arguments.schema(shapes, settings.maxSchemaBytes, this::note));
      tool =
          builder
              .inputSchema(schemas.computeIfAbsent(schema, InputSchema::fromJson))
              .target("http", request.finish(server, operation.path()))
              .build()
              .withDefaultsOf(target);
      // One tool that the rack refused would take the whole connector with it.
      target.bind(tool);
    } catch (DefinitionException | JsonException e) {
      throw new UnusableException(String.valueOf(e.getMessage()));
    }
    checkSize(schema.length());
    secrets.putAll(needed);
    security.addFlows(operation, needed.keySet(), server, flows);
    return tool;
  }

  /** References let a small document describe tools of any size. */
  private void checkSize(int bytes) {
    int limit = Math.max(Limits.defaults().maxDefinitionBytes() / 2, settings.maxSchemaBytes);
    if (bytes > limit) {
      throw new UnusableException("its arguments alone take over " + limit + " bytes");
    }
    bytesMade += bytes;
    if (bytesMade > Math.max(settings.maxDocumentBytes, limit)) {
      throw new DefinitionException(
          "the tools' schemas are over the limit of "
              + settings.maxDocumentBytes
              + " bytes. Filter the operations, or lower maxSchemaBytes.");
    }
  }

  /** Asks for JSON where the server has a choice. */
  private void addAccept(Operation operation, HttpConfiguration request) {
    for (Map.Entry<String, JsonNode> response : operation.json().path("responses").properties()) {
      if (response.getKey().startsWith("2") && !request.has(Argument.Place.HEADER, "Accept")) {
        try {
          Media.best(documents.resolve(response.getValue()).path("content"))
              .filter(type -> Media.of(type) == Media.JSON && ONE_TYPE.matcher(type).matches())
              .ifPresent(type -> request.add(Argument.Place.HEADER, "Accept", type));
        } catch (UnusableException e) {
          note(e.getMessage() + ", so the type of the response is not known");
        }
      }
    }
  }

  /** Never falls back on the path, which a client is not to see. */
  private String description(Operation operation, String name) {
    String summary = operation.json().path("summary").asText("").strip();
    String details = operation.json().path("description").asText("").strip();
    String text =
        details.startsWith(summary)
            ? details
            : details.isEmpty() ? summary : summary + "\n\n" + details;
    if (text.isEmpty()) {
      text =
          operation
              .item()
              .path("summary")
              .asText(operation.item().path("description").asText(""))
              .strip();
    }
    if (text.isEmpty()) {
      note("it has no summary or description, so its name is used");
      text = name.replace('_', ' ').strip();
    }
    if (text.length() > MAX_DESCRIPTION) {
      note("its description is cut at " + MAX_DESCRIPTION + " characters");
      text = text.substring(0, text.offsetByCodePoints(MAX_DESCRIPTION + 1, -1));
    }
    return operation.json().path("deprecated").asBoolean() ? "Deprecated. " + text : text;
  }
}
