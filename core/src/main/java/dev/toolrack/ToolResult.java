package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a call ended, and what the model should read. Immutable. */
public final class ToolResult {
  /** Some model APIs refuse an empty result, and a model misreads one as a failure. */
  private static final String NO_CONTENT = "Done.";

  private final Verdict verdict;
  private final List<Content> content;
  private final boolean endsWithNote;
  private final String executionId;
  private final String diagnostics;
  private final @Nullable ObjectNode metadata;

  private ToolResult(
      Verdict verdict,
      List<Content> content,
      boolean endsWithNote,
      String executionId,
      String diagnostics,
      @Nullable ObjectNode metadata) {
    this.verdict = verdict;
    this.content = content;
    this.endsWithNote = endsWithNote;
    this.executionId = executionId;
    this.diagnostics = diagnostics;
    this.metadata = metadata;
  }

  private static ToolResult single(Verdict verdict, Content content) {
    return new ToolResult(verdict, List.of(content), false, "", "", null);
  }

  /**
   * Returns a successful result for any value. A string is text, {@code null} is a short
   * confirmation, a {@link Content} or {@code ToolResult} is itself, and anything else (a record,
   * map, list or tree) is JSON. A rack with a {@link Binder} writes that again with the host's
   * mapper.
   */
  public static ToolResult of(@Nullable Object value) {
    if (value instanceof ToolResult result) {
      return result;
    }
    if (value instanceof Content content) {
      return single(Verdict.OK, content);
    }
    if (value == null || value instanceof CharSequence) {
      return text(value == null ? NO_CONTENT : value.toString());
    }
    return single(Verdict.OK, Content.of(value));
  }

  /** Returns a successful result of text. */
  public static ToolResult text(String text) {
    return single(Verdict.OK, Content.text(text));
  }

  /**
   * Returns a successful result from JSON text. For a tree or a map, use {@link #of}.
   *
   * @throws JsonException if the text is not one JSON value
   */
  public static ToolResult json(String json) {
    return single(Verdict.OK, Content.json(json));
  }

  /** Returns a successful result of binary data, which is copied. */
  public static ToolResult bytes(byte[] bytes, String mediaType) {
    return single(Verdict.OK, Content.bytes(bytes, mediaType));
  }

  /** Returns a successful result of several parts, such as a caption and an image. */
  public static ToolResult parts(List<Content> parts) {
    return parts.isEmpty()
        ? of(null)
        : new ToolResult(Verdict.OK, List.copyOf(parts), false, "", "", null);
  }

  /**
   * Returns a failure with a message for the model. The rack redacts a long message before it cuts
   * it, so do not cut it first: that could leave half a secret.
   *
   * @param verdict anything but {@link Verdict#OK}
   */
  public static ToolResult error(Verdict verdict, String message) {
    return single(requireError(verdict), Content.text(message));
  }

  static Verdict requireError(Verdict verdict) {
    if (requireNonNull(verdict, "verdict") == Verdict.OK) {
      throw new IllegalArgumentException("an error needs a verdict other than OK");
    }
    return verdict;
  }

  /** Returns how the call ended. */
  public Verdict verdict() {
    return verdict;
  }

  /** Returns whether the verdict is anything but {@link Verdict#OK}. */
  public boolean isError() {
    return verdict != Verdict.OK;
  }

  /** Returns what the model should read: the text of each part, one after another. */
  public String text() {
    return content.size() == 1
        ? content.get(0).text()
        : content.stream().map(Content::text).collect(Collectors.joining("\n"));
  }

  /** Returns a new tree of the first JSON part, if there is one. */
  public Optional<JsonNode> json() {
    return content.stream()
        .filter(part -> part.kind() == Content.Kind.JSON)
        .findFirst()
        .map(part -> Json.parse(part.text()));
  }

  /** Returns the parts. There is at least one, and an error has exactly one, which is text. */
  public List<Content> content() {
    return content;
  }

  /** Returns the parts without the {@linkplain #note() note}. */
  public List<Content> body() {
    return endsWithNote ? content.subList(0, content.size() - 1) : content;
  }

  /**
   * Returns what the model is told beside a successful result, such as that there are more pages.
   * It is the last part of {@link #content()}, and the end of {@link #text()}.
   */
  public Optional<String> note() {
    return endsWithNote ? Optional.of(content.get(content.size() - 1).text()) : Optional.empty();
  }

  /** Returns this result with one more line in its note, or at the end of an error's text. */
  public ToolResult withNote(String line) {
    requireNonNull(line, "line");
    if (isError()) {
      return with(List.of(Content.text(text() + "\n" + line)), false);
    }
    List<Content> parts = new ArrayList<>(body());
    parts.add(Content.text(note().map(earlier -> earlier + "\n" + line).orElse(line)));
    return with(parts, true);
  }

  /**
   * Returns this result as one page of several. The model gets the arguments in the note, and the
   * host as {@code nextPage} in the {@linkplain #metadata() metadata}.
   *
   * @param arguments all those of the call that fetches the next page
   * @see ToolCall#clientArguments()
   */
  public ToolResult withNextPage(ObjectNode arguments) {
    return withNote("More results: call again with " + Json.write(arguments))
        .withMetadata("nextPage", arguments);
  }

  /**
   * Returns this successful result with another body, and the same note and metadata.
   *
   * @throws IllegalArgumentException if this is an error, or the body has no part
   */
  public ToolResult withBody(List<Content> body) {
    if (isError() || body.isEmpty()) {
      throw new IllegalArgumentException(
          "only a successful result has a body, of one part or more");
    }
    List<Content> parts = new ArrayList<>(body);
    parts.addAll(content.subList(body().size(), content.size()));
    return with(parts, endsWithNote);
  }

  ToolResult writtenWith(Function<Object, String> writer) {
    List<Content> parts = content.stream().map(part -> part.writtenWith(writer)).toList();
    return parts.equals(content) ? this : with(parts, endsWithNote);
  }

  private ToolResult with(List<Content> parts, boolean noted) {
    return new ToolResult(verdict, List.copyOf(parts), noted, executionId, diagnostics, metadata);
  }

  /** Returns the id of this call in the log; empty until a {@link ToolView} returns the result. */
  public String executionId() {
    return executionId;
  }

  /**
   * Returns what the tool wrote for its author, such as a script's console output; often empty. It
   * is redacted, and not meant for the model.
   */
  public String diagnostics() {
    return diagnostics;
  }

  /**
   * Returns a copy of the facts that the tool has for the host, such as an HTTP status. They are
   * redacted, and no model is shown them. Often there are none.
   */
  public ObjectNode metadata() {
    return metadata == null ? JsonNodeFactory.instance.objectNode() : metadata.deepCopy();
  }

  /**
   * Returns the id of the {@link Approval} that a {@link Verdict#PENDING} call waits for. It is
   * also in the metadata. So is {@code innerCall}, if the tool ran and a call that it made waits.
   */
  public Optional<String> approvalId() {
    return Optional.ofNullable(
        verdict != Verdict.PENDING || metadata == null
            ? null
            : metadata.path("approvalId").textValue());
  }

  /**
   * Returns this result with one more fact for the host.
   *
   * @param value a string, number, boolean, list, map or tree
   */
  public ToolResult withMetadata(String name, Object value) {
    ObjectNode more = metadata();
    more.set(requireNonNull(name, "name"), Json.tree(value));
    return new ToolResult(verdict, content, endsWithNote, executionId, diagnostics, more);
  }

  /** Returns this result as that of a logged call. A view does this, and a handler need not. */
  public ToolResult withExecution(String executionId, String diagnostics) {
    return new ToolResult(
        verdict,
        content,
        endsWithNote,
        requireNonNull(executionId, "executionId"),
        requireNonNull(diagnostics, "diagnostics"),
        metadata);
  }

  /**
   * Returns all of it as one JSON object, for the host and not for the model. The admin API and the
   * command line show this. A field without a value is left out.
   */
  public String toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("executionId", executionId);
    json.put("verdict", verdict.name()).put("isError", isError()).put("text", text());
    approvalId().ifPresent(id -> json.put("approvalId", id));
    ArrayNode parts = json.putArray("content");
    for (Content part : content) {
      ObjectNode item = parts.addObject().put("mediaType", part.mediaType());
      part.uri().ifPresent(uri -> item.put("uri", uri.toString()));
      switch (part.kind()) {
        case TEXT -> item.put("text", part.text());
        case JSON -> item.set("json", Json.parse(part.text()));
        case BYTES -> item.put("base64", part.bytes());
      }
    }
    if (!diagnostics.isEmpty()) {
      json.put("diagnostics", diagnostics);
    }
    return Json.write(metadata == null ? json : json.set("metadata", metadata));
  }

  /** Returns how many bytes its parts have together. */
  public long size() {
    long size = 0;
    for (int i = 0; i < content.size(); i++) {
      size += content.get(i).size();
    }
    return size;
  }

  @Override
  public String toString() {
    return verdict + ": " + Text.printable(text());
  }
}
