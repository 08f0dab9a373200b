package dev.toolrack.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.Mode;
import dev.toolrack.ResponseFilter;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.call.CallContext;
import dev.toolrack.call.Route;
import dev.toolrack.catalog.CatalogEntry;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.json.Nodes;

/** Makes one call on a view that has a mode or a budget. */
record MetaCalls(Views views, CallContext context, Offering offering) {

  ToolResult call(String name, String json) {
    MetaTool meta = offering.metaTool(name).orElse(null);
    if (meta == null) {
      return within(
          views.pipeline().call(context, Route.through(this::refuseUnlisted), name, json));
    }
    if (meta == MetaTool.RUN_CODE) {
      return within(
          views
              .pipeline()
              .call(
                  context,
                  Route.to(CatalogEntry.builtIn(meta.tool(), views.codeRunner())),
                  name,
                  json));
    }
    return views
        .pipeline()
        .serve(context, meta.offered(), json, arguments -> serve(meta, arguments));
  }

  private ToolResult serve(MetaTool meta, ObjectNode arguments) {
    String name = arguments.path("name").asText();
    return switch (meta) {
      case SEARCH_TOOLS ->
          within(search(arguments.path("query").asText(), arguments.path("limit").asInt()));
      case DESCRIBE_TOOL -> within(describe(name));
      case CALL_READ_TOOL -> callMember(name, arguments, Route.through(MetaCalls::refuseWrite));
      case CALL_WRITE_TOOL -> callMember(name, arguments, Route.DIRECT);
      default -> budget().read(arguments, fieldsOf(arguments));
    };
  }

  /**
   * A client's own approval goes by the tools that it was shown, so no other may be called by name.
   */
  private void refuseUnlisted(OfferedTool tool) {
    if (!offering.lists(tool)) {
      String way =
          offering.mode() == Mode.CODE
              ? "run_code"
              : tool.descriptor().sideEffect().writes() ? "call_write_tool" : "call_read_tool";
      throw new ToolException(
          Verdict.UNKNOWN_TOOL, "Call " + tool.descriptor().name() + " through " + way + ".");
    }
  }

  private static void refuseWrite(OfferedTool tool) {
    if (tool.descriptor().sideEffect().writes()) {
      throw new ToolException(
          Verdict.DENIED,
          "The tool "
              + tool.descriptor().name()
              + " writes, so it did not run. Use call_write_tool.");
    }
  }

  private ToolResult callMember(String name, ObjectNode arguments, Route route) {
    ResponseFilter fields = fieldsOf(arguments);
    JsonNode own = arguments.path("arguments");
    ToolResult result =
        views.pipeline().call(context, route, name, own.isMissingNode() ? "{}" : own.toString());
    // MCP answers an unknown tool with an error of the protocol, which the model would not read.
    if (result.verdict() == Verdict.UNKNOWN_TOOL) {
      return ToolResult.error(Verdict.INVALID_ARGUMENTS, result.text())
          .withExecution(result.executionId(), "");
    }
    return within(fields.fields().isEmpty() ? result : fields.apply(result));
  }

  private static ResponseFilter fieldsOf(ObjectNode arguments) {
    try {
      return new ResponseFilter(
          "", Nodes.values(arguments.path("fields")).map(JsonNode::asText).toList());
    } catch (DefinitionException e) {
      throw new ToolException(
          Verdict.INVALID_ARGUMENTS,
          "Write each of the fields as names with dots between them, as in user.login. Arrays need"
              + " no step.");
    }
  }

  private ToolResult search(String query, int limit) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    ArrayNode found = json.putArray("tools");
    context
        .catalog()
        .search(context.toolset(), query, limit)
        .forEach(tool -> found.add(Descriptions.brief(tool)));
    return found.isEmpty()
        ? ToolResult.of(json)
            .withNote(
                "No tool fits. Try other words for the same thing, in the tools' own language.")
        : ToolResult.of(json);
  }

  private ToolResult describe(String name) {
    ToolDescriptor tool =
        offering
            .member(name)
            .orElseThrow(
                () ->
                    new ToolException(
                        Verdict.INVALID_ARGUMENTS,
                        "There is no tool of that name. Find one with search_tools."));
    return offering.mode() == Mode.CODE
        ? ToolResult.text(Descriptions.typeScript(tool))
        : ToolResult.of(Descriptions.whole(tool));
  }

  private ToolResult within(ToolResult result) {
    return offering.budget() == 0 ? result : budget().fit(result);
  }

  private ResultBudget budget() {
    return new ResultBudget(offering.budget(), views.kept(), context);
  }
}
