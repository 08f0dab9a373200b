package dev.toolrack.binding;

import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolFunction;
import dev.toolrack.ToolHandler;
import dev.toolrack.schema.derive.Derived;
import java.util.List;

/** A definition with the handler that was derived with it. */
public record JavaTool(Tool tool, ToolHandler handler) {
  /** Returns a function of a record as a tool, which gets the record's schema unless it has one. */
  public static <R extends Record> JavaTool of(
      Binding binding, Tool tool, Class<R> type, ToolFunction<R> function) {
    return RecordTool.of(binding, tool, type, function);
  }

  /** Returns a tool for each method that is marked as one. */
  public static List<JavaTool> methodsOf(Binding binding, Object target) {
    return MarkedMethods.of(target).stream()
        .map(method -> MethodTool.of(binding, target, method))
        .toList();
  }

  /** Binding judges a derived format, since a Java type reads more forms than JSON Schema has. */
  static Tool withSchema(Tool.Builder tool, Derived derived) {
    return tool.inputSchema(InputSchema.fromJson(derived.schema())).checkFormats(false).build();
  }
}
