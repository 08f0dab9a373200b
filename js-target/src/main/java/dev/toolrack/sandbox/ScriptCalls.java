package dev.toolrack.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Content;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Makes the calls of one script, several at a time, and hands their answers back one by one. Only
 * the script's own calling thread uses it.
 */
final class ScriptCalls {
  private static final int MAX_CALLS = 200;

  /** Counts answers that the script has not taken yet, so it also bounds their memory. */
  private static final int MAX_AT_ONCE = 8;

  /** A waiting script keeps its worker, so it cannot wait for ever. */
  private static final Duration MAX_WAITING = Duration.ofMinutes(5);

  private final ToolCall call;
  private final CompletionService<Ended> service;
  private final UnaryOperator<Callable<Ended>> asNested;
  private final Queue<Wanted> queued = new ArrayDeque<>();
  private final List<Future<Ended>> running = new ArrayList<>();

  /** The calls that would fetch a page which the script has not asked for. */
  private final Set<Wanted> unread = new LinkedHashSet<>();

  private final long started = System.nanoTime();
  private int count;

  /** What {@link Interpreter.Session#resume} takes. */
  record Answer(String head, String value) {}

  record Wanted(int id, String name, JsonNode arguments) {
    Wanted withoutId() {
      return new Wanted(0, name, arguments);
    }
  }

  record Ended(Wanted wanted, ToolResult result) {}

  ScriptCalls(ToolCall call, Executor threads, UnaryOperator<Callable<Ended>> asNested) {
    this.call = call;
    this.service = new ExecutorCompletionService<>(threads);
    this.asNested = asNested;
  }

  /**
   * Takes the script's new calls, and waits until any of its calls has ended.
   *
   * @throws ToolException if the script must be stopped
   */
  Answer exchange(String json) throws InterruptedException {
    for (JsonNode entry : parse(json)) {
      if (++count > MAX_CALLS) {
        throw new ToolException(
            Verdict.LIMIT_EXCEEDED,
            "The script was stopped at its limit of " + MAX_CALLS + " calls.");
      }
      queued.add(new Wanted(entry.path(0).asInt(), entry.path(1).asText(), entry.path(2)));
    }
    while (running.size() < MAX_AT_ONCE && !queued.isEmpty()) {
      Wanted wanted = queued.remove();
      unread.remove(wanted.withoutId());
      running.add(
          service.submit(
              asNested.apply(
                  () ->
                      new Ended(wanted, call.callTool(wanted.name, wanted.arguments.toString())))));
    }
    if (running.isEmpty()) {
      throw new ToolException("The script waits for a call that it has not made.");
    }
    Future<Ended> next = nextEnded();
    if (next == null) {
      throw new ToolException(
          Verdict.TIMEOUT,
          "The script was stopped, because its time ran out while it waited for a tool.");
    }
    try {
      Ended ended = next.get();
      if (ended.result.verdict() == Verdict.PENDING) {
        // The script cannot catch this, or it could go on as if the call had failed.
        finish();
        throw new ToolException(
            Verdict.PENDING,
            "The script stopped at its call of " + ended.wanted.name + ". " + ended.result.text());
      }
      return answer(ended);
    } catch (ExecutionException e) {
      throw new IllegalStateException("a script's call could not be made", e.getCause());
    }
  }

  private static JsonNode parse(String json) {
    try {
      return Json.parse(json);
    } catch (JsonException e) {
      throw new ToolException(
          "The script called a tool with arguments that are " + e.summary() + ".");
    }
  }

  @SuppressWarnings("ReferenceEquality") // The service hands back the very future that it gave.
  private @Nullable Future<Ended> nextEnded() throws InterruptedException {
    Duration left = call.timeout(MAX_WAITING.minusNanos(System.nanoTime() - started));
    Future<Ended> next = service.poll(left.toNanos(), TimeUnit.NANOSECONDS);
    running.removeIf(future -> future == next);
    return next;
  }

  private Answer answer(Ended ended) {
    ToolResult result = ended.result;
    ObjectNode head = result.metadata().retain("nextPage", "incomplete");
    if (!head.isEmpty()) {
      unread.add(new Wanted(0, ended.wanted.name, head.path("nextPage")));
    }
    head.put("id", ended.wanted.id).put("verdict", result.verdict().name());
    // As text, so that the script hands a large number in it back unchanged.
    if (head.has("nextPage")) {
      head.put("nextPage", head.get("nextPage").toString());
    }
    List<Content> body = result.body();
    boolean isJson = body.size() == 1 && body.get(0).kind() == Content.Kind.JSON;
    String text =
        head.has("nextPage")
            ? body.stream().map(Content::text).collect(Collectors.joining("\n"))
            : result.text();
    return new Answer(head.toString(), isJson ? body.get(0).text() : Json.write(text));
  }

  /** Lets the calls under way end, since cutting a write short would leave its outcome unknown. */
  void finish() throws InterruptedException {
    while (!running.isEmpty() && nextEnded() != null) {
      // Each has been logged, and noted if it wrote.
    }
  }

  void cancel() {
    running.forEach(future -> future.cancel(true));
  }

  /** A script cannot read a note, so the model is told if it has seen only some pages. */
  ToolResult withUnreadPages(ToolResult result) {
    String names = unread.stream().map(Wanted::name).distinct().collect(Collectors.joining(", "));
    return names.isEmpty() || result.isError()
        ? result
        : result.withNote("There are more results of " + names + " than the script has read.");
  }
}
