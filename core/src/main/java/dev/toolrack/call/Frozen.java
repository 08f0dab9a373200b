package dev.toolrack.call;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Approval;
import dev.toolrack.Caller;
import dev.toolrack.Store;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolOverride;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.Snapshot;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import dev.toolrack.text.Hashes;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for approval, as its private record has it. The record's key is made from the
 * call, so that a repeat finds it. Its id is that key and a random end, so that it names one
 * request.
 *
 * @param json is never changed
 */
record Frozen(long version, Instant expires, ObjectNode json) {
  static final Duration LIFE = Duration.ofHours(24);

  /** How long a request stays after its caller has learnt how it ended. */
  static final Duration AFTERLIFE = Duration.ofMinutes(15);

  private static final int CALLER_CHARS = 10;
  private static final int KEY_CHARS = 26;

  static Frozen of(Store.PrivateRecord stored) {
    return new Frozen(
        stored.version(), requireNonNull(stored.expiry()), (ObjectNode) Json.parse(stored.value()));
  }

  /** Returns what the keys of all of a caller's requests start with. */
  static String prefixOf(Caller caller) {
    return Hashes.sha256(caller.id()).substring(0, CALLER_CHARS);
  }

  static String keyOf(Caller caller, String callHash) {
    return prefixOf(caller) + callHash.substring(0, KEY_CHARS - CALLER_CHARS);
  }

  static Optional<String> keyOf(String id) {
    return id.matches("[0-9a-f]{34}") ? Optional.of(id.substring(0, KEY_CHARS)) : Optional.empty();
  }

  /** Covers all that decides what the call does, but for the code of a Java tool. */
  static String definitionOf(Snapshot source, @Nullable String toolset, OfferedTool tool) {
    ToolOverride override = tool.override();
    return Hashes.sha256(
        Json.write(
            Arrays.asList(
                tool.entry().definition().toJson(),
                source.isTenants(tool.entry().name()),
                source.toolsetId(toolset),
                override == null ? null : override.toJson())));
  }

  /** Returns a new request, to be written in place of the record of this version. */
  static Frozen request(
      long version, String callHash, ClientArguments client, ToolCall call, String reason) {
    CallState state = client.state();
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    String arguments = Json.write(call.arguments());
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put(
                "id",
                keyOf(state.caller(), callHash) + UUID.randomUUID().toString().substring(0, 8))
            .put("status", Approval.Status.PENDING.name())
            .put("call", callHash)
            .put(
                "definition",
                definitionOf(state.source(), state.context().toolset(), client.tool()))
            .put("tool", call.tool().name())
            .put("toolset", state.context().toolset())
            .put("fromRack", state.route().fromRack())
            .put("parentId", state.context().parentId())
            .put("sent", client.json())
            .put("arguments", arguments)
            .put("reason", state.clean(reason))
            .put("requested", now.toString());
    String shown = state.redactor().redactJson(arguments);
    if (!shown.equals(arguments)) {
      json.put("shown", shown);
    }
    call.fixedArguments().forEach(json.putArray("fixed")::add);
    state.caller().attributes().forEach(json.putObject("caller")::put);
    return new Frozen(version, now.plus(LIFE), json);
  }

  String id() {
    return text("id");
  }

  String key() {
    return id().substring(0, KEY_CHARS);
  }

  String text(String field) {
    return json.path(field).asText();
  }

  Approval.Status status() {
    return Approval.Status.valueOf(text("status"));
  }

  @Nullable String toolset() {
    return json.path("toolset").textValue();
  }

  @Nullable String decidedBy() {
    return json.path("decidedBy").textValue();
  }

  String executionId() {
    return text("executionId");
  }

  boolean fromRack() {
    return json.path("fromRack").booleanValue();
  }

  /** Returns whether it has neither run nor been denied. */
  boolean isWaiting() {
    return status() == Approval.Status.PENDING || status() == Approval.Status.APPROVED;
  }

  /** Returns whether its caller has learnt how it ended, so that the same call is a new request. */
  boolean isSpent() {
    return json.path("spent").booleanValue();
  }

  Caller caller(@Nullable String tenant) {
    JsonNode attributes = json.path("caller");
    Caller caller =
        attributes.has("id") ? Caller.of(attributes.get("id").asText()) : Caller.anonymous();
    for (Map.Entry<String, JsonNode> attribute : attributes.properties()) {
      caller =
          attribute.getKey().equals("id")
              ? caller
              : caller.with(attribute.getKey(), attribute.getValue().asText());
    }
    return caller.inTenant(tenant);
  }

  Frozen decided(Approval.Status status, String by, String why) {
    return new Frozen(
        version,
        expires,
        json.deepCopy().put("status", status.name()).put("decidedBy", by).put("denial", why));
  }

  /** Its life begins again, so that the record outlasts the run. */
  Frozen started(String execution) {
    return new Frozen(
        version,
        Instant.now().plus(LIFE),
        json.deepCopy()
            .put("status", Approval.Status.STARTED.name())
            .put("executionId", execution));
  }

  Frozen unstarted() {
    return new Frozen(
        version,
        Instant.parse(text("requested")).plus(LIFE),
        json.deepCopy().put("status", Approval.Status.APPROVED.name()));
  }

  Frozen done() {
    return new Frozen(version, expires, json.deepCopy().put("status", Approval.Status.DONE.name()));
  }

  Frozen spent() {
    return new Frozen(version, Instant.now().plus(AFTERLIFE), json.deepCopy().put("spent", true));
  }

  /** Returns what a person is shown. The caller's own user sees no fixed argument. */
  Approval toApproval(@Nullable String tenant, Approval.Status status, boolean forCaller) {
    String arguments = text(json.has("shown") ? "shown" : "arguments");
    if (forCaller && Json.parse(arguments) instanceof ObjectNode own) {
      arguments =
          Json.write(own.remove(Nodes.values(json.path("fixed")).map(JsonNode::asText).toList()));
    }
    return new Approval(
        id(),
        status,
        text("tool"),
        Optional.ofNullable(toolset()),
        caller(tenant),
        arguments,
        text("reason"),
        Instant.parse(text("requested")),
        expires,
        Optional.ofNullable(decidedBy()));
  }
}
