package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Mode;
import dev.toolrack.Rack;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Tools;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The admin API's operations on tools. */
final class AdminTools {
  private final AdminScope scope;
  private final Rack rack;

  AdminTools(AdminScope scope) {
    this.scope = scope;
    this.rack = scope.rack();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listTools", this::list,
        "createTool", this::create,
        "getTool", this::get,
        "replaceTool", this::replace,
        "updateTool", this::update,
        "deleteTool", this::delete,
        "runTool", this::run);
  }

  private AdminReply list(AdminRequest request) {
    AdminPage page = new AdminPage(request);
    Optional<String> search = request.query("search");
    Optional<String> connector = request.query("connector");
    Optional<String> tag = request.query("tag");
    List<Tool> tools =
        search.map(rack.tools()::search).orElseGet(rack.tools()::list).stream()
            .filter(
                tool ->
                    connector.isEmpty() || connector.equals(rack.tools().connectorOf(tool.name())))
            .filter(tool -> tag.isEmpty() || tool.tags().contains(tag.get()))
            .toList();
    return search.isPresent()
        ? page.byRank(tools, this::summary)
        : page.byName(tools, Tool::name, this::summary);
  }

  private JsonNode summary(Tool tool) {
    ObjectNode json =
        AdminReply.object().put("name", tool.name()).put("description", tool.description());
    tool.type().ifPresent(type -> json.put("type", type));
    rack.tools().connectorOf(tool.name()).ifPresent(slug -> json.put("connector", slug));
    json.put("isEnabled", tool.isEnabled()).put("sideEffect", tool.sideEffect().jsonName());
    if (tool.requiresApproval()) {
      json.put("approval", "required");
    }
    if (scope.isShared(tool.name())) {
      json.put("isShared", true);
    }
    tool.tags().forEach(json.putArray("tags")::add);
    return json;
  }

  private AdminReply create(AdminRequest request) {
    Tool tool = Tool.fromJson(definition(request));
    rack.tools().register(tool);
    return AdminReply.created("/tools/" + tool.name(), scope.shown(asSwitched(tool)));
  }

  private AdminReply get(AdminRequest request) {
    return AdminReply.ok(
        scope.shown(
            rack.tools().get(request.path("tool")).orElseThrow(() -> request.notFound("tool"))));
  }

  private AdminReply replace(AdminRequest request) {
    Tool old = rack.tools().get(request.path("tool")).orElseThrow(() -> request.notFound("tool"));
    if (old.type().isEmpty() && !scope.isShared(old.name())) {
      throw new StatusException(
          409,
          "This is a Java tool, which other nodes and a restart would keep. Disable it, and add the"
              + " new tool under another name.");
    }
    ObjectNode definition = definition(request);
    request.checkNameIs("tool", definition);
    Tool tool = Tool.fromJson(definition.put("name", request.path("tool")));
    rack.tools().replace(tool);
    return AdminReply.ok(scope.shown(asSwitched(tool)));
  }

  /** An operator's switch outranks the {@code isEnabled} that was sent. */
  private Tool asSwitched(Tool tool) {
    return rack.tools().get(tool.name()).orElse(tool);
  }

  private static ObjectNode definition(AdminRequest request) {
    if (request.json() instanceof ObjectNode definition) {
      return definition;
    }
    throw new StatusException(
        400,
        "The body must be one tool's definition. POST an array of them to "
            + AdminRoute.PATH
            + "/imports/definitions.");
  }

  private AdminReply update(AdminRequest request) {
    JsonNode enabled = request.fields().path("isEnabled");
    if (enabled.booleanValue()) {
      rack.tools().enable(request.path("tool"));
    } else if (enabled.isBoolean()) {
      rack.tools().disable(request.path("tool"));
    }
    return get(request);
  }

  private AdminReply delete(AdminRequest request) {
    String name = request.path("tool");
    Tools tools = rack.tools();
    // Other nodes keep a Java tool, and a restart brings it back. Only its switch is stored.
    boolean comesBack =
        !scope.isShared(name)
            && tools
                .get(name)
                .filter(tool -> tool.type().isEmpty() && tool.isEnabled())
                .isPresent();
    if (comesBack) {
      tools.disable(name);
    }
    if (!tools.remove(name)) {
      throw request.notFound("tool");
    }
    if (comesBack && tools.get(name).isPresent()) {
      tools.enable(name); // It hid a stored tool, which was not meant.
    }
    return AdminReply.NO_CONTENT;
  }

  private AdminReply run(AdminRequest request) {
    JsonNode fields = request.hasBody() ? request.fields() : AdminReply.object();
    String toolset = fields.path("toolset").textValue();
    ToolView listed = view(rack, toolset).as(scope.caller()).withMetadata(request.traceContext());
    // An operator can call a member that a model would have to search for.
    ToolView view =
        listed.get(request.path("tool")).isPresent() ? listed : listed.withMode(Mode.LIST);
    JsonNode arguments = fields.path("arguments");
    boolean dryRun = fields.path("dryRun").asBoolean();
    boolean wasOwn = scope.mayInspect(toolset, request.path("tool"));
    ToolResult result =
        dryRun
            ? view.dryRun(
                request.path("tool"), arguments.isMissingNode() ? "{}" : Json.write(arguments))
            : view.call(request.path("tool"), arguments);
    if (result.verdict() == Verdict.UNKNOWN_TOOL) {
      throw new StatusException(404, result.text());
    }
    // Asked twice, since a tenant's tool that is removed meanwhile uncovers the rack's.
    if (wasOwn && scope.mayInspect(toolset, request.path("tool"))) {
      return AdminReply.ok(result.toJson());
    }
    if (dryRun) {
      throw new StatusException(403, "A tenant's key can have a dry run only of its own tools.");
    }
    return AdminReply.ok(AdminScope.withoutInternals(result.toJson()));
  }

  /**
   * Returns a toolset's view, or every tool's for null. The rack would give an empty one for a
   * typo.
   */
  static ToolView view(Rack rack, @Nullable String toolset) {
    if (toolset != null && rack.toolsets().get(toolset).isEmpty()) {
      throw StatusException.notFound("toolset", toolset);
    }
    return toolset == null ? rack.view() : rack.view(toolset);
  }
}
