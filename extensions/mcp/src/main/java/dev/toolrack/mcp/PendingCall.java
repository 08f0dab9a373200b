package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Approval;
import dev.toolrack.Approvals;
import dev.toolrack.StoreException;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolset;
import dev.toolrack.UnknownNameException;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.wire.Revision;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A call that waits for its user: what to ask, and what each answer leads to. It is the same in
 * every revision. Not thread-safe.
 */
final class PendingCall {
  private static final Logger LOG = System.getLogger("dev.toolrack.mcp");

  /** One answer can lead to another question. The official client gives up after ten. */
  private static final int MAX_QUESTIONS = 8;

  private static final String APPROVAL = "approvalId";
  private static final String SIGN_IN = "signInUrl";
  private static final String INNER = "innerCall";
  private static final String NOT_CONTINUED =
      "The script has not gone on, and was not run again. Do not run it from the start, since that"
          + " would repeat what it has done. Do only what is left.";

  private final ToolView view;
  private final Supplier<ToolResult> repeat;
  private ToolResult result;
  private int asked;
  private boolean signInOffered;
  private boolean over;

  /** {@code repeat} makes the client's call again. */
  PendingCall(ToolView view, Supplier<ToolResult> repeat, ToolResult result) {
    this.view = view;
    this.repeat = repeat;
    this.result = result;
  }

  /** Takes up what {@link #save} wrote. */
  static PendingCall restore(ToolView view, Supplier<ToolResult> repeat, String saved) {
    JsonNode json = Json.parse(saved);
    PendingCall call =
        new PendingCall(view, repeat, waitingAs(json, json.path("text").asText(), json.has(INNER)));
    call.asked = json.path("asked").asInt();
    call.signInOffered = json.path("signInOffered").asBoolean();
    return call;
  }

  String save() {
    ObjectNode json = result.metadata().retain(APPROVAL, SIGN_IN);
    if (isPartlyDone()) {
      json.put(INNER, true);
    }
    return Json.write(
        json.put("text", result.text()).put("asked", asked).put("signInOffered", signInOffered));
  }

  private static ToolResult waitingAs(JsonNode facts, String text, boolean partlyDone) {
    ToolResult waiting = ToolResult.error(Verdict.PENDING, text);
    for (String name : List.of(APPROVAL, SIGN_IN)) {
      waiting = facts.has(name) ? waiting.withMetadata(name, facts.path(name)) : waiting;
    }
    return partlyDone ? waiting.withMetadata(INNER, true) : waiting;
  }

  /** Returns what the model is told if nothing more is asked. */
  ToolResult result() {
    return result;
  }

  /** Whether a script, or another tool that makes calls, has begun and so must not be repeated. */
  private boolean isPartlyDone() {
    ObjectNode facts = result.metadata();
    return facts.has(INNER) || facts.has("writes");
  }

  /** Returns the {@code params} of the next question, or null if there is none for this client. */
  @Nullable String nextQuestion(ElicitationModes modes, Revision revision) {
    if (over || result.verdict() != Verdict.PENDING || asked++ >= MAX_QUESTIONS) {
      return null;
    }
    String id = result.approvalId().orElse(null);
    if (id == null) {
      // A client may accept before its user has signed in. A second link would go round in circles.
      String link = result.metadata().path(SIGN_IN).textValue();
      return link == null || !modes.url() || signInOffered
          ? null
          : Questions.signIn(link, revision);
    }
    try {
      return !modes.form()
          ? null
          : view.callerApprovals()
              .flatMap(approvals -> approvals.get(id))
              .filter(request -> request.status() == Approval.Status.PENDING)
              .map(request -> Questions.approval(request, revision))
              .orElse(null);
    } catch (StoreException e) {
      LOG.log(Level.WARNING, "Could not read an approval, so its user was not asked", e);
      return null;
    }
  }

  /** Acts on the client's result for the last question. It may run a tool. */
  void answer(JsonNode answer) {
    String id = result.approvalId().orElse(null);
    if (id == null) {
      afterSignIn(Questions.isAccepted(answer));
      return;
    }
    Questions.Choice choice = Questions.choiceOnApproval(answer);
    try {
      Approvals approvals =
          choice == Questions.Choice.NONE ? null : view.callerApprovals().orElse(null);
      if (approvals == null) {
        over = true;
      } else {
        decide(approvals, id, choice == Questions.Choice.YES);
      }
    } catch (IllegalStateException | UnknownNameException e) {
      // Another person was quicker, or the request is void.
      end(
          "Since then the user has answered, but too late, so the answer ran nothing: "
              + e.getMessage());
    } catch (StoreException e) {
      LOG.log(Level.WARNING, "Could not record a user's decision", e);
      end("The user has answered, but the server could not reach its store. Nothing more was run.");
    }
  }

  private void afterSignIn(boolean accepted) {
    signInOffered = true;
    if (!accepted) {
      end("The user was offered the link, and did not open it.");
    } else if (isPartlyDone()) {
      end("Since then the user has opened the link. " + NOT_CONTINUED);
    } else {
      result = repeat.get();
    }
  }

  private void decide(Approvals approvals, String id, boolean approved) {
    String by = view.caller().id();
    if (!approved) {
      Approval denied = approvals.deny(id, by, "");
      if (isPartlyDone()) {
        end(
            "Since then the user has denied "
                + named(denied)
                + ", so it will not run. "
                + NOT_CONTINUED);
      } else {
        // Not a repeat, which would run if an interceptor no longer asked for approval.
        result = approvals.resume(id);
      }
      return;
    }
    Approval granted = approvals.approve(id, by);
    result = isPartlyDone() ? afterInnerCall(granted, approvals.resume(id)) : repeat.get();
  }

  /** The script did not finish, so this is an error whatever the inner call gave. */
  private ToolResult afterInnerCall(Approval granted, ToolResult inner) {
    String said = inner.text();
    int most = Toolset.USUAL_RESULT_CHARS;
    String text =
        withoutAdvice()
            + "\nSince then the user has approved "
            + named(granted)
            + ", and that call alone was made. Do not make it again. It ended with "
            + inner.verdict()
            + ":\n"
            + (said.length() <= most ? said : said.substring(0, most) + "... (cut short)")
            + "\n"
            + NOT_CONTINUED;
    return inner.verdict() == Verdict.PENDING
        ? waitingAs(inner.metadata(), text, true)
        : ToolResult.error(Verdict.FAILED, text);
  }

  /** What the result said to do once the call was approved no longer holds. */
  private String withoutAdvice() {
    return result.text().replaceAll(" Tell the user\\. Once approval \\S+ is given, [^.]*\\.", "");
  }

  private static String named(Approval request) {
    return "the call of " + request.tool() + " (approval " + request.id() + ")";
  }

  private void end(String note) {
    over = true;
    result = result.withNote(note);
  }
}
