package dev.toolrack.call;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.toolrack.Content;
import dev.toolrack.InputSchema;
import dev.toolrack.Limits;
import dev.toolrack.ResponseFilter;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.Violation;
import dev.toolrack.json.Json;
import dev.toolrack.redaction.Redactor;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Redacts a result, and holds what is left to the size limit and the tool's output schema. */
final class ResultChecks {
  /** As a tree, a result takes as much memory as this many results do as text. */
  private static final int TREE_WEIGHT = 4;

  private static final Duration TREE_PATIENCE = Duration.ofSeconds(30);

  private ResultChecks() {}

  /** Returns the result as it may leave, or throws a {@link ToolException}. */
  static ToolResult accept(CallState state, ToolCall call, ToolResult result)
      throws InterruptedException {
    if (result.isError()) {
      return redactError(state, result);
    }
    if (state.isSettled(result)) {
      return result;
    }
    Limits limits = state.settings().limits();
    checkSize(result, limits);
    Redactor redactor = state.redactor();
    ToolResult clean = redactor.isEmpty() ? result : redact(result, redactor);
    checkSize(clean, limits);
    checkSchema(call, clean, !clean.equals(result));
    state.settled(clean, redactor);
    return clean;
  }

  static ToolResult filter(ToolCall call, @Nullable ResponseFilter filter, ToolResult result)
      throws InterruptedException {
    if (filter == null || result.isError()) {
      return result;
    }
    call.reserve(TREE_WEIGHT * result.size(), TREE_PATIENCE);
    try {
      return filter.apply(result);
    } catch (ToolException nothingThere) {
      // The note may have the id of what a write has made.
      ToolResult error =
          ToolResult.error(
              nothingThere.verdict(),
              nothingThere.getMessage() + result.note().map(note -> "\n" + note).orElse(""));
      return withMetadataOf(result, error, Redactor.NONE);
    }
  }

  static ToolResult redact(CallState state, ToolResult result) {
    return result.isError() ? redactError(state, result) : redact(result, state.redactor());
  }

  static ToolResult redactError(CallState state, ToolResult error) {
    return withMetadataOf(
        error, ToolResult.error(error.verdict(), state.clean(error.text())), state.redactor());
  }

  /** Returns the same object if it holds no secret. */
  private static ToolResult redact(ToolResult result, Redactor redactor) {
    List<Content> parts = new ArrayList<>(result.body());
    parts.replaceAll(part -> redact(part, redactor));
    boolean clean =
        parts.equals(result.body())
            && result.note().filter(redactor::finds).isEmpty()
            && !holdsSecret(result.metadata(), redactor);
    if (clean) {
      return result;
    }
    ToolResult body = ToolResult.parts(parts);
    return withMetadataOf(
        result, result.note().map(redactor::redact).map(body::withNote).orElse(body), redactor);
  }

  private static boolean holdsSecret(JsonNode metadata, Redactor redactor) {
    if (metadata.isEmpty()) {
      return false;
    }
    String json = Json.write(metadata);
    return !redactor.redactJson(json).equals(json);
  }

  static ToolResult withMetadataOf(ToolResult source, ToolResult bare, Redactor redactor) {
    ToolResult result = bare;
    for (Map.Entry<String, JsonNode> fact : source.metadata().properties()) {
      result =
          result.withMetadata(
              redactor.redact(fact.getKey()),
              Json.parse(redactor.redactJson(Json.write(fact.getValue()))));
    }
    return result;
  }

  private static Content redact(Content part, Redactor redactor) {
    String type =
        part.kind() == Content.Kind.JSON ? part.mediaType() : redactor.redact(part.mediaType());
    String text =
        switch (part.kind()) {
          case TEXT -> redactor.redact(part.text());
          case JSON -> redactor.redactJson(part.text());
          case BYTES -> standInFor(part, redactor);
        };
    URI uri = part.uri().orElse(null);
    boolean hidesUri = uri != null && redactor.finds(uri.toString());
    if (text.equals(part.text()) && type.equals(part.mediaType()) && !hidesUri) {
      return part;
    }
    Content clean =
        switch (part.kind()) {
          case TEXT -> Content.text(text, type);
          case JSON -> Content.json(text);
          case BYTES -> Content.bytes(part.bytes(), type);
        };
    return uri == null ? clean : clean.withUri(hidesUri ? URI.create("urn:redacted") : uri);
  }

  /** Rewriting bytes would break the file, so they leave whole or not at all. */
  private static String standInFor(Content bytes, Redactor redactor) {
    // Latin-1 maps bytes to characters one to one.
    if (redactor.finds(new String(bytes.bytes(), ISO_8859_1))) {
      throw new ToolException(
          "The tool ran, but its binary result holds a secret and is withheld.");
    }
    return bytes.text();
  }

  private static void checkSize(ToolResult result, Limits limits) {
    if (result.size() > limits.maxResultBytes()) {
      throw new ToolException(
          Verdict.LIMIT_EXCEEDED,
          "The tool ran, but its result is over the limit of "
              + limits.maxResultBytes()
              + " bytes.");
    }
  }

  private static void checkSchema(ToolCall call, ToolResult result, boolean redacted)
      throws InterruptedException {
    InputSchema schema = call.tool().outputSchema().orElse(null);
    if (schema == null) {
      return;
    }
    call.reserve(TREE_WEIGHT * result.size(), TREE_PATIENCE);
    List<Violation> violations = schema.validate(result.json().orElse(NullNode.instance));
    if (!violations.isEmpty()) {
      throw new ToolException(
          "The tool ran, but its result"
              + (redacted ? ", with a secret redacted," : "")
              + " does not match its output schema: "
              + violations.stream().map(Violation::toString).collect(Collectors.joining("; ")));
    }
  }
}
