package dev.toolrack.binding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.ToolFunction;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.RecordSchema;
import dev.toolrack.schema.SchemaException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a tool of a function whose argument is a record. */
public final class RecordTool {
  private RecordTool() {}

  /** Gives a tool the record's schema, unless it has one. */
  public static Tool withSchema(Tool tool, Class<? extends Record> type) {
    if (!tool.inputSchema().equals(InputSchema.empty())) {
      return tool;
    }
    try {
      // Binding judges a derived format, since a Java type reads more forms than JSON Schema has.
      return tool.toBuilder()
          .inputSchema(InputSchema.fromJson(RecordSchema.of(type, true)))
          .checkFormats(false)
          .build();
    } catch (SchemaException e) {
      throw new DefinitionException("the schema of " + type.getSimpleName() + " " + e.getMessage());
    }
  }

  /** Returns the handler, for the tool as its author wrote it. */
  public static <R extends Record> ToolHandler handler(
      Tool tool, Class<R> type, ToolFunction<R> function) {
    requireNonNull(function, "function");
    Set<String> held = mayDropArguments(tool) ? namesOf(tool, type) : null;
    return call -> {
      if (held != null) {
        refuseOthers(call.arguments(), held);
      }
      return ToolResult.of(function.apply(call.argumentsAs(type)));
    };
  }

  /** A derived schema is closed. A written one may let in what the record cannot hold. */
  private static boolean mayDropArguments(Tool tool) {
    JsonNode schema = Json.parse(tool.inputSchema().toJson());
    return tool.sideEffect().writes()
        && !tool.inputSchema().equals(InputSchema.empty())
        && !schema.has("additionalProperties")
        && !schema.has("patternProperties");
  }

  private static Set<String> namesOf(Tool tool, Class<? extends Record> type) {
    Set<String> names = new HashSet<>(tool.inputSchema().parameters());
    Stream.of(type.getRecordComponents()).forEach(component -> names.add(component.getName()));
    return names;
  }

  private static void refuseOthers(JsonNode arguments, Set<String> known) {
    List<Fault> faults =
        arguments
            .propertyStream()
            .map(Map.Entry::getKey)
            .filter(name -> !known.contains(name))
            .limit(Fault.MAX_REPORTED)
            .map(name -> new Fault(Fault.member("", name), "is not a known property. Remove it."))
            .toList();
    if (!faults.isEmpty()) {
      throw new ToolException(Verdict.INVALID_ARGUMENTS, Fault.report(faults));
    }
  }
}
