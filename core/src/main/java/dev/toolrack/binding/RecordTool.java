package dev.toolrack.binding;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolException;
import dev.toolrack.ToolFunction;
import dev.toolrack.Verdict;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.SchemaException;
import dev.toolrack.schema.derive.Derived;
import dev.toolrack.schema.derive.TypeSchemas;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** A tool that is a function of a record. */
final class RecordTool {
  private RecordTool() {}

  static <R extends Record> JavaTool of(
      Binding binding, Tool tool, Class<R> type, ToolFunction<R> function) {
    requireNonNull(function, "function");
    boolean written = !tool.inputSchema().equals(InputSchema.empty());
    try {
      Derived derived = written ? null : TypeSchemas.of(type, binding.mapping(), true);
      ArgumentRules rules = binding.rulesFor(derived == null ? Set.of() : derived.unsaid());
      Map<String, String> jsonNames = derived == null ? Map.of() : derived.jsonNames();
      Set<String> held = mayDropArguments(tool) ? namesOf(tool, type) : null;
      return new JavaTool(
          derived == null ? tool : JavaTool.withSchema(tool.toBuilder(), derived),
          call -> {
            if (held != null) {
              refuseOthers(call.arguments(), held);
            }
            if (derived != null) {
              ArgumentRules.refuse(derived.dates().faultsOf(call.arguments()));
            }
            R arguments = call.argumentsAs(type);
            if (rules != null) {
              ArgumentRules.refuse(
                  derived == null || derived.unsaid().isEmpty()
                      ? rules.faultsOf(arguments, "", jsonNames)
                      : Cascade.faultsOf(arguments, "", rules, jsonNames));
            }
            return call.resultOf(function.apply(arguments));
          });
    } catch (SchemaException e) {
      throw new DefinitionException("the schema of " + type.getSimpleName() + " " + e.getMessage());
    }
  }

  /** A derived schema is closed. A written one may let in what the record cannot hold. */
  private static boolean mayDropArguments(Tool tool) {
    JsonNode schema = tool.inputSchema().toTree();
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
        arguments.properties().stream()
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
