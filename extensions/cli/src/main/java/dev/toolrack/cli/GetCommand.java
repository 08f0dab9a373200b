package dev.toolrack.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.AllowedHosts;
import dev.toolrack.Tenant;
import dev.toolrack.Tool;
import dev.toolrack.Toolset;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** {@code toolrack tools get}. */
@Command(
    name = "get",
    description = "Show a tool's status, arguments, secrets and schema.",
    footer = {
      "  toolrack tools get lookup_order",
      "  toolrack tools get lookup_order --json | jq .definition"
    })
final class GetCommand implements Runnable {
  private final CommandContext session;
  private final Output out;

  @Parameters(paramLabel = "TOOL", description = "The name that it was registered under.")
  String name = "";

  GetCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  @Override
  public void run() {
    Tool tool = session.tool(name);
    ToolStatus status = ToolStatus.of(session.rack(), tool);
    JsonNode definition = Json.parse(tool.toJson());
    JsonNode schema = definition.path("inputSchema");
    List<String> required = Nodes.values(schema.path("required")).map(JsonNode::asText).toList();
    List<String> toolsets =
        session.rack().toolsets().list().stream()
            .filter(set -> set.includes(name, status.connector()))
            .map(Toolset::name)
            .toList();

    out.line(tool.name());
    if (!tool.description().isBlank()) {
      // Indented, so that it cannot pass for the facts below.
      out.lines(tool.description().strip().indent(2));
    }
    out.line("");
    fact("Status", status.words());
    fact("Type", tool.type().orElse(""));
    fact("Connector", Objects.toString(status.connector(), ""));
    fact("Side effect", tool.sideEffect().jsonName());
    if (tool.requiresApproval()) {
      fact("Approval", "required");
    }
    if (session.rack() instanceof Tenant tenant) {
      fact("Owner", tenant.ownsTool(name) ? "the tenant " + tenant.id() : "the rack");
    }
    fact("Tags", String.join(", ", tool.tags()));
    fact("Toolsets", String.join(", ", toolsets));
    fact("Required", String.join(", ", required));

    ObjectNode json = status.toJson();
    json.set("toolsets", Output.array(toolsets));
    json.set("required", Output.array(required));
    json.set("secrets", secrets(tool));
    out.heading("Input schema");
    out.indented(schema);
    if (definition.has("outputSchema")) {
      out.heading("Output schema");
      out.indented(definition.path("outputSchema"));
    }
    out.json(json.set("definition", definition));
  }

  private void fact(String label, String value) {
    out.line(label + ":" + " ".repeat(13 - label.length()) + (value.isEmpty() ? "none" : value));
  }

  private ArrayNode secrets(Tool tool) {
    ArrayNode json = Output.array();
    for (String secret : HttpTarget.secretsOf(tool)) {
      if (!session.suppliesSecret(name, secret)) {
        String from = session.rack() instanceof Tenant ? "rack" : "tenant";
        json.addObject().put("name", secret).put("from", from);
        fact("Secret", secret + " comes from the " + from);
        continue;
      }
      Optional<AllowedHosts> hosts = session.rack().secrets().allowedHosts(secret);
      boolean set = hosts.isPresent();
      json.addObject().put("name", secret).put("isSet", set);
      fact(
          "Secret",
          secret
              + (set
                  ? " is set, for " + hosts.get()
                  : " is not set. Run '" + SecretsCommand.toSet(session, secret) + "'."));
    }
    return json;
  }
}
