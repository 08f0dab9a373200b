package dev.toolrack.call;

import static java.nio.charset.StandardCharsets.UTF_8;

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

  /** Returns the call that the client's arguments, of {@code size} bytes, make. */
  static ValidCall accept(ClientArguments client, long size) {
    JsonNode sent = parse(client.json(), size, client.state().settings());
    client.dropIgnored(sent);
    String cursor = client.takeCursor(sent);
    CompiledSchema.Prepared valid = validate(client, sent);
    return new ValidCall(client, cursor, (ObjectNode) valid.arguments(), valid.droppedNulls());
  }

  /** Judges an interceptor's arguments as if the client had sent them. */
  static CompiledSchema.Prepared acceptOthers(ClientArguments client, String json) {
    return validate(client, parse(json, json.getBytes(UTF_8).length, client.state().settings()));
  }

  private static CompiledSchema.Prepared validate(ClientArguments client, JsonNode sent) {
    CompiledSchema.Prepared prepared = prepare(client.tool(), sent, client.state().settings());
    if (!prepared.faults().isEmpty()) {
      throw new ToolException(Verdict.INVALID_ARGUMENTS, Fault.report(prepared.faults()));
    }
    return prepared;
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
      return settings.repair()
          ? Json.parseLeniently(json, limits.maxArgumentDepth())
          : Json.parse(json, limits.maxArgumentDepth());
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
