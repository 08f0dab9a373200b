package dev.toolrack.call;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Approval;
import dev.toolrack.Content;
import dev.toolrack.Store;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.store.PrivateSpace;
import java.net.URI;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The requests for approval of the rack or of one tenant, and the results of those that have run.
 */
final class FrozenCalls {
  private final PrivateSpace requests;
  private final PrivateSpace results;

  FrozenCalls(Store store, @Nullable String tenant) {
    this.requests = new PrivateSpace(store, tenant, "approval");
    this.results = new PrivateSpace(store, tenant, "approved-result");
  }

  Optional<Frozen> atKey(String key) {
    return requests.read(key).map(Frozen::of);
  }

  Optional<Frozen> withId(String id) {
    return Frozen.keyOf(id).flatMap(this::atKey).filter(call -> call.id().equals(id));
  }

  Stream<Frozen> list(String prefix) {
    return requests.list(prefix).map(Frozen::of);
  }

  /** Writes it, unless another thread or node has changed the record since it was read. */
  boolean write(Frozen call) {
    return requests.compareAndSet(
        call.key(), call.version(), Json.write(call.json()), call.expires());
  }

  void withdraw(String id) {
    withId(id)
        .filter(call -> call.status() == Approval.Status.PENDING)
        .ifPresent(call -> requests.compareAndSet(call.key(), call.version(), null, null));
  }

  void keepResult(Frozen call, ToolResult result) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("verdict", result.verdict().name())
            .put("note", result.note().orElse(null));
    json.set("metadata", result.metadata());
    for (Content part : result.body()) {
      json.withArrayProperty("body")
          .addObject()
          .put("kind", part.kind().name())
          .put("mediaType", part.mediaType())
          .put("uri", part.uri().map(URI::toString).orElse(null))
          .put(
              "value",
              part.kind() == Content.Kind.BYTES
                  ? Base64.getEncoder().encodeToString(part.bytes())
                  : part.text());
    }
    results.compareAndSet(call.id(), Store.PrivateRecord.ABSENT, Json.write(json), call.expires());
  }

  Optional<ToolResult> resultOf(String id) {
    return results.read(id).map(stored -> toResult(Json.parse(stored.value())));
  }

  private static ToolResult toResult(JsonNode json) {
    Verdict verdict = Verdict.valueOf(json.path("verdict").asText());
    List<Content> body = Nodes.values(json.path("body")).map(FrozenCalls::toContent).toList();
    ToolResult result =
        verdict == Verdict.OK
            ? ToolResult.parts(body)
            : ToolResult.error(verdict, body.get(0).text());
    for (Map.Entry<String, JsonNode> fact : json.path("metadata").properties()) {
      result = result.withMetadata(fact.getKey(), fact.getValue());
    }
    return json.hasNonNull("note") ? result.withNote(json.get("note").asText()) : result;
  }

  private static Content toContent(JsonNode json) {
    String value = json.path("value").asText();
    String type = json.path("mediaType").asText();
    Content part =
        switch (Content.Kind.valueOf(json.path("kind").asText())) {
          case TEXT -> Content.text(value, type);
          case JSON -> Content.json(value);
          case BYTES -> Content.bytes(Base64.getDecoder().decode(value), type);
        };
    return json.hasNonNull("uri") ? part.withUri(URI.create(json.get("uri").asText())) : part;
  }
}
