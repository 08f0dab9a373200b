package dev.toolrack.server;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.Rack;
import dev.toolrack.ToolOverride;
import dev.toolrack.Toolset;
import dev.toolrack.Toolsets;
import dev.toolrack.UnknownNameException;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The admin API's operations on toolsets, their members and their overrides. */
final class AdminToolsets {
  private final Toolsets toolsets;

  AdminToolsets(Rack rack) {
    this.toolsets = rack.toolsets();
  }

  Map<String, Function<AdminRequest, AdminReply>> handlers() {
    return Map.of(
        "listToolsets",
            request ->
                new AdminPage(request).byName(toolsets.list(), Toolset::name, AdminToolsets::json),
        "getToolset", request -> AdminReply.ok(json(existing(request))),
        "putToolset", this::put,
        "deleteToolset", this::delete,
        "addToolsetTool",
            request -> save(request, name -> toolsets.add(name, request.path("tool"))),
        "removeToolsetTool",
            request -> remove(request, name -> toolsets.removeTools(name, request.path("tool"))),
        "addToolsetConnector",
            request ->
                save(request, name -> toolsets.addConnector(name, request.path("connector"))),
        "removeToolsetConnector",
            request ->
                remove(request, name -> toolsets.removeConnector(name, request.path("connector"))),
        "putOverride",
            request ->
                save(
                    request,
                    name ->
                        toolsets.override(
                            name, request.path("tool"), ToolOverride.fromJson(request.fields()))),
        "deleteOverride", this::deleteOverride);
  }

  private Toolset existing(AdminRequest request) {
    return toolsets.get(request.path("toolset")).orElseThrow(() -> request.notFound("toolset"));
  }

  private AdminReply put(AdminRequest request) {
    JsonNode fields = request.fields();
    request.checkNameIs("toolset", fields);
    ObjectNode settings = fields.deepCopy();
    Toolset toolset = Toolset.fromJson(request.path("toolset"), settings.without("name"));
    try {
      return save(request, name -> toolsets.put(toolset));
    } catch (UnknownNameException e) {
      // The name is in the body. A 404 would say that the path is wrong.
      throw new StatusException(400, String.valueOf(e.getMessage()));
    }
  }

  private AdminReply save(AdminRequest request, Consumer<String> change) {
    String name = request.path("toolset");
    boolean existed = toolsets.get(name).isPresent();
    change.accept(name);
    JsonNode json = json(existing(request));
    return existed ? AdminReply.ok(json) : AdminReply.created("/toolsets/" + name, json);
  }

  private AdminReply delete(AdminRequest request) {
    if (!toolsets.remove(request.path("toolset"))) {
      throw request.notFound("toolset");
    }
    return AdminReply.NO_CONTENT;
  }

  private AdminReply deleteOverride(AdminRequest request) {
    String tool = request.path("tool");
    if (!existing(request).overrides().containsKey(tool)) {
      throw StatusException.notFound("override of", tool);
    }
    return remove(request, name -> toolsets.removeOverride(name, tool));
  }

  private static AdminReply remove(AdminRequest request, Consumer<String> change) {
    try {
      change.accept(request.path("toolset"));
      return AdminReply.NO_CONTENT;
    } catch (DefinitionException e) {
      // There is no body to be wrong, so it is the toolset's state that forbids this.
      throw new StatusException(
          e instanceof UnknownNameException ? 404 : 409, String.valueOf(e.getMessage()));
    }
  }

  private static JsonNode json(Toolset toolset) {
    return AdminReply.object().put("name", toolset.name()).setAll(toolset.toJson());
  }
}
