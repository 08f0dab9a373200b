package dev.toolrack;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.json.Json;
import java.time.Instant;
import java.util.Optional;

/**
 * A call that was frozen to wait for a person.
 *
 * @param id differs for each request, even of the same call
 * @param status how far it has come
 * @param tool the tool's registered name
 * @param toolset the toolset that the call came through
 * @param caller who made it, with the tenant and the attributes
 * @param arguments exactly what will run, as JSON, but with any secret redacted
 * @param reason why it needs approval
 * @param requested when it was first made
 * @param expires when it is void, unless it has run by then
 * @param decidedBy who approved or denied it
 */
public record Approval(
    String id,
    Status status,
    String tool,
    Optional<String> toolset,
    Caller caller,
    String arguments,
    String reason,
    Instant requested,
    Instant expires,
    Optional<String> decidedBy) {

  /** How far a call has come. */
  public enum Status {
    /** Nobody has decided yet. */
    PENDING,
    /** It runs when it is resumed, or its caller repeats it. */
    APPROVED,
    /** It will not run. */
    DENIED,
    /**
     * It is running, or its node died while it ran. It may have happened, and is never run again.
     */
    STARTED,
    /** It has run. */
    DONE,
    /** The tool's definition has changed, so it will not run. */
    VOID
  }

  /**
   * Returns it as one JSON object, as the admin API and the command line show it. The caller's
   * attributes are left out.
   */
  public String toJson() {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("id", id)
            .put("status", status.name())
            .put("tool", tool);
    toolset.ifPresent(name -> json.put("toolset", name));
    caller.tenant().ifPresent(tenant -> json.put("tenant", tenant));
    json.put("caller", caller.id()).set("arguments", Json.parse(arguments));
    json.put("reason", reason)
        .put("requested", requested.toString())
        .put("expires", expires.toString());
    decidedBy.ifPresent(by -> json.put("decidedBy", by));
    return Json.write(json);
  }

  /** Leaves the arguments out. */
  @Override
  public String toString() {
    return "Approval[" + id + ", " + tool + ", " + status + "]";
  }
}
