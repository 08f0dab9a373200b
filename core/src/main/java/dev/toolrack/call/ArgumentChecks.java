package dev.toolrack.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Limits;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.schema.CompiledSchema;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.cost.TooCostlyException;

/**
 * Parses, repairs and validates a call's arguments. Each step refuses with a {@link ToolException}.
 */
final class ArgumentChecks {
  private ArgumentChecks() {}

  /** Returns the call that these arguments, of {@code size} bytes, make. */
  static ValidCall accept(CallState state, OfferedTool tool, String json, long size) {
    CallSettings settings = state.settings();
    CompiledSchema.Prepared prepared = prepare(tool, parse(json, size, settings), settings);
    if (!prepared.faults().isEmpty()) {
      throw new ToolException(Verdict.INVALID_ARGUMENTS, Fault.report(prepared.faults()));
    }
    return new ValidCall(state, tool, (ObjectNode) prepared.arguments(), prepared.droppedNulls());
  }

  private static JsonNode parse(String json, long size, CallSettings settings) {
    Limits limits = settings.limits();
    if (size > limits.maxArgumentBytes()) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "The arguments are over the limit of " + limits.maxArgumentBytes() + " bytes.");
    }
    if (settings.repair() && json.isBlank()) {
      return JsonNodeFactory.instance.objectNode();
    }
    try {
      return Json.parse(json, limits.maxArgumentDepth());
    } catch (JsonException e) {
      throw new ToolException(
          e.isLimitExceeded() ? Verdict.LIMIT_EXCEEDED : Verdict.INVALID_ARGUMENTS,
          "The arguments are " + e.summary() + ".");
    }
  }

  private static CompiledSchema.Prepared prepare(
      OfferedTool tool, JsonNode sent, CallSettings settings) {
    try {
      return tool.entry()
          .rules()
          .prepare(sent, tool.fixed(), settings.repair(), settings.limits().maxArgumentDepth());
    } catch (TooCostlyException e) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "Checking the arguments passed the limit on work. Send smaller or less deeply nested"
              + " values.");
    }
  }
}
