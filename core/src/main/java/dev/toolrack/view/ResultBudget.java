package dev.toolrack.view;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.Content;
import dev.toolrack.DefinitionException;
import dev.toolrack.ResponseFilter;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.call.CallContext;
import dev.toolrack.json.Json;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Trims one caller's results to a number of characters, and serves {@code read_result}. */
record ResultBudget(int chars, KeptResults kept, CallContext owner) {
  /** Left free for the sentence that says how to read on. */
  private static final int NOTE_CHARS = 400;

  private static final int MAX_NAMES = 8;

  /** Errors are cut by the rack's own limit, and bytes do not count. */
  ToolResult fit(ToolResult result) {
    List<Content> readable =
        result.body().stream().filter(part -> part.kind() != Content.Kind.BYTES).toList();
    int noted = result.note().map(note -> note.length() + 1).orElse(0);
    if (result.isError()
        || readable.isEmpty()
        || readable.stream().mapToLong(part -> part.text().length()).sum() + noted <= chars) {
      return result;
    }
    boolean isJson = readable.size() == 1 && readable.get(0).kind() == Content.Kind.JSON;
    String text = readable.stream().map(Content::text).collect(Collectors.joining("\n"));
    KeptResults.Whole whole =
        new KeptResults.Whole(isJson ? Json.parse(text) : TextNode.valueOf(text), !isJson);
    Window window =
        Window.of(
            whole.value(), Window.Position.START, Math.max(chars - NOTE_CHARS - noted, chars / 2));
    List<Content> body = new ArrayList<>(List.of(partOf(window, whole)));
    result.body().stream()
        .filter(part -> part.kind() == Content.Kind.BYTES)
        .forEachOrdered(body::add);
    return withWayOn(result.withBody(body), whole, window, () -> kept.keep(whole, owner));
  }

  ToolResult read(ObjectNode arguments, ResponseFilter fields) {
    String handle = arguments.path("handle").asText();
    KeptResults.Whole whole =
        kept.find(handle, owner)
            .orElseThrow(
                () ->
                    refuse(
                        "The handle is unknown, or over 15 minutes old. Call the tool again if it"
                            + " only reads."));
    String path = arguments.path("path").asText();
    int offset = arguments.path("offset").asInt();
    boolean isPointer = path.isEmpty() || path.startsWith("/");
    JsonNode part = isPointer ? whole.value().at(path) : follow(whole.value(), path);
    if (part.isMissingNode()) {
      throw refuse(
          "The result has nothing at that path. Give an item by its index, as in /items/0.");
    }
    // A note's place has an offset, and leads on to whatever follows. A path alone asks for one
    // part.
    boolean readsOn = isPointer && (path.isEmpty() || arguments.has("offset"));
    if (readsOn && fields.fields().isEmpty() && !arguments.has("find")) {
      return show(
          whole, new Window.Position(JsonPointer.compile(path), offset), () -> Optional.of(handle));
    }
    part = arguments.has("find") ? new Matches(arguments.get("find").asText()).in(part) : part;
    ToolResult filtered =
        fields.apply(whole.isText() ? ToolResult.text(part.asText()) : ToolResult.of(part));
    // The selection gets a handle of its own, so that reading on takes only a place.
    KeptResults.Whole chosen = new KeptResults.Whole(filtered.json().orElse(part), whole.isText());
    ToolResult result =
        show(
            chosen,
            new Window.Position(JsonPointer.empty(), offset),
            () -> kept.keep(chosen, owner));
    result = filtered.note().map(result::withNote).orElse(result);
    return arguments.has("find") && Window.length(part) == 0
        ? result.withNote("Nothing contains that text.")
        : result;
  }

  private static JsonNode follow(JsonNode whole, String path) {
    try {
      return ResponseFilter.at(path).apply(ToolResult.of(whole)).json().orElseThrow();
    } catch (ToolException | DefinitionException e) {
      return whole.at("/" + path.replace('.', '/'));
    }
  }

  private ToolResult show(
      KeptResults.Whole whole, Window.Position from, Supplier<Optional<String>> handle) {
    int length = Window.length(whole.value().at(from.path()));
    if (from.offset() > 0 && from.offset() >= length) {
      throw refuse("The offset is past the end, which is at " + length + ".");
    }
    Window window = Window.of(whole.value(), from, chars - NOTE_CHARS);
    return withWayOn(ToolResult.of(partOf(window, whole)), whole, window, handle);
  }

  private static Content partOf(Window window, KeptResults.Whole whole) {
    return whole.isText()
        ? Content.text(window.shown().asText())
        : Content.json(Json.write(window.shown()));
  }

  private static ToolResult withWayOn(
      ToolResult result,
      KeptResults.Whole whole,
      Window window,
      Supplier<Optional<String>> handles) {
    Window.Position next = window.next();
    if (next == null) {
      return result;
    }
    String leftOut = "Trimmed. Left out: " + describeRest(whole.value(), next) + ".";
    String handle = handles.get().orElse(null);
    if (handle == null) {
      return result
          .withNote(leftOut + " The host could not keep the rest, so ask the tool for less.")
          .withMetadata("incomplete", true);
    }
    ObjectNode arguments = JsonNodeFactory.instance.objectNode().put("handle", handle);
    if (!next.path().matches()) {
      arguments.put("path", next.path().toString());
    }
    arguments.put("offset", next.offset());
    return result
        .withNote(leftOut + " To read on, call read_result with " + Json.write(arguments))
        .withMetadata("readOn", arguments);
  }

  private static String describeRest(JsonNode whole, Window.Position next) {
    JsonNode part = whole.at(next.path());
    int length = Window.length(part);
    String unit = part.isArray() ? " items" : part.isObject() ? " fields" : " characters";
    String rest =
        (length - next.offset())
            + " of "
            + length
            + unit
            + (next.path().matches() ? "" : " at that path, and anything after them");
    List<String> names = Window.namesOf(whole);
    int first =
        next.path().matches()
            ? next.offset()
            : names.indexOf(next.path().getMatchingProperty()) + 1;
    List<String> later = names.stream().skip(first).limit(MAX_NAMES).toList();
    return later.isEmpty() ? rest : rest + " (" + Text.cut(String.join(", ", later), 100) + ")";
  }

  private static ToolException refuse(String message) {
    return new ToolException(Verdict.INVALID_ARGUMENTS, message);
  }
}
