package dev.toolrack.call;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Text;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The calls that one call makes: their bounds, and the writes among them. Thread-safe. */
final class InnerCalls {
  private static final int MAX_CALLS = 200;
  private static final int MAX_DEPTH = 4;
  private static final int MAX_ARGUMENT_CHARS = 100;
  private static final int MAX_LISTED = 20;

  private final @Nullable InnerCalls outer;
  private final int depth;

  /** Shared by all levels, or each level would multiply it. */
  private final AtomicInteger count;

  private final Map<String, ObjectNode> writes = new LinkedHashMap<>();

  /** By the id of the approval. */
  private final Map<String, Waiting> waiting = new LinkedHashMap<>();

  private record Waiting(String name, String arguments, ToolResult result) {}

  InnerCalls(@Nullable InnerCalls outer) {
    this.outer = outer;
    this.depth = outer == null ? 1 : outer.depth + 1;
    this.count = outer == null ? new AtomicInteger() : outer.count;
  }

  /**
   * Returns the way from a tool to those that it calls. The model's own code uses the names that it
   * is shown.
   */
  Route routeFrom(OfferedTool from, boolean builtIn, boolean isTenants) {
    boolean tooMany = count.incrementAndGet() > MAX_CALLS;
    return new Route(
        null, !builtIn, to -> check(from, to, tooMany), this, !builtIn && !isTenants, null);
  }

  private void check(OfferedTool from, OfferedTool to, boolean tooMany) {
    if (tooMany || depth > MAX_DEPTH) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "One call may lead to " + MAX_CALLS + " others, up to " + MAX_DEPTH + " levels deep.");
    }
    String name = Text.quote(to.descriptor().name());
    Set<String> named = from.entry().callees();
    if (!named.isEmpty() && !named.contains(to.entry().name())) {
      throw new ToolException(
          Verdict.DENIED, "The tool's definition does not let it call " + name + ".");
    }
    if (to.descriptor().sideEffect().writes() && !from.descriptor().sideEffect().writes()) {
      throw new ToolException(
          Verdict.DENIED, "A tool that only reads may not call " + name + ", which writes.");
    }
  }

  /** Notes a write as it begins, since the outer call may end before this one does. */
  synchronized void began(CallState write, OfferedTool tool, String arguments) {
    ObjectNode entry = JsonNodeFactory.instance.objectNode().put("tool", tool.descriptor().name());
    writes.put(
        write.executionId(),
        entry
            .put("arguments", Text.cut(arguments, MAX_ARGUMENT_CHARS))
            .put("verdict", "UNFINISHED"));
    if (outer != null) {
      outer.began(write, tool, arguments);
    }
  }

  synchronized void ended(CallState call, String arguments, ToolResult result) {
    writes.computeIfPresent(
        call.executionId(), (id, entry) -> entry.put("verdict", result.verdict().name()));
    if (result.verdict() == Verdict.PENDING) {
      waiting.putIfAbsent(
          result.approvalId().orElse(""),
          new Waiting(call.calledName(), call.clean(arguments), result));
    }
    if (outer != null) {
      outer.ended(call, arguments, result);
    }
  }

  /**
   * Gives a result that stopped at a pending call what the host needs of that call. Any other names
   * the calls that wait.
   */
  synchronized ToolResult withWaiting(ToolResult result) {
    ToolResult told = result;
    for (Waiting call : waiting.values()) {
      if (told.verdict() == Verdict.PENDING && told.metadata().isEmpty()) {
        told = ResultChecks.withMetadataOf(call.result, told, Redactor.NONE);
      } else if (!told.text().contains(call.result.text())) {
        told = told.withNote(call.name + ": " + call.result.text());
      }
    }
    return told;
  }

  /**
   * Adds the writes to a result, above all to a failure, so that the model does not repeat them.
   */
  synchronized ToolResult report(ToolResult result) {
    if (writes.isEmpty()) {
      return result;
    }
    StringBuilder note = new StringBuilder("Writes made:");
    writes.values().stream()
        .limit(MAX_LISTED)
        .forEach(
            write ->
                note.append(
                    "\n- "
                        + write.path("tool").asText()
                        + " "
                        + write.path("arguments").asText()
                        + ": "
                        + write.path("verdict").asText()));
    writes.values().stream()
        .skip(MAX_LISTED)
        .collect(
            Collectors.groupingBy(
                write -> write.path("tool").asText() + ": " + write.path("verdict").asText(),
                LinkedHashMap::new,
                Collectors.counting()))
        .forEach((kind, count) -> note.append("\n- and " + count + " more of " + kind));
    return withoutRepeating(result)
        .withNote(note.toString())
        .withMetadata("writes", List.copyOf(writes.values()));
  }

  /**
   * A call that waits advises to be made again. For a script that has written, that would write
   * twice.
   */
  private ToolResult withoutRepeating(ToolResult result) {
    if (result.verdict() != Verdict.PENDING) {
      return result;
    }
    StringBuilder text =
        new StringBuilder(
            result.text().replace("make the same call again", "make only the call that waits"));
    text.append(
        "\nDo not run the script again, since it would repeat the writes below. Do what is left in other calls.");
    waiting.values().forEach(call -> text.append("\nWaits: " + call.name + " " + call.arguments));
    return ResultChecks.withMetadataOf(
        result, ToolResult.error(Verdict.PENDING, text.toString()), Redactor.NONE);
  }
}
