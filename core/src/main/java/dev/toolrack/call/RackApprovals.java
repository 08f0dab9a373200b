package dev.toolrack.call;

import static java.util.Objects.requireNonNull;

import dev.toolrack.Approval;
import dev.toolrack.Approvals;
import dev.toolrack.Execution;
import dev.toolrack.ToolResult;
import dev.toolrack.UnknownNameException;
import dev.toolrack.Verdict;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.Snapshot;
import dev.toolrack.text.Text;
import dev.toolrack.text.Warnings;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The approvals of the rack or of a tenant.
 *
 * @param ofCaller whether only those of the context's caller and toolset can be seen
 */
public record RackApprovals(Pipeline pipeline, CallContext context, boolean ofCaller)
    implements Approvals {
  private static final Set<Approval.Status> OPEN =
      Set.of(Approval.Status.PENDING, Approval.Status.APPROVED, Approval.Status.STARTED);

  private @Nullable String tenant() {
    return context.catalog().tenant();
  }

  private FrozenCalls calls() {
    return new FrozenCalls(pipeline.settings().store(), tenant());
  }

  private boolean isVisible(Frozen call) {
    return !ofCaller
        || (call.caller(tenant()).equals(context.caller())
            && Objects.equals(call.toolset(), context.toolset()));
  }

  @Override
  public List<Approval> list() {
    return calls()
        .list(ofCaller ? Frozen.prefixOf(context.caller()) : "")
        .filter(this::isVisible)
        .map(this::shown)
        .filter(approval -> OPEN.contains(approval.status()))
        .sorted(Comparator.comparing(Approval::requested))
        .toList();
  }

  @Override
  public Optional<Approval> get(String id) {
    return calls().withId(id).filter(this::isVisible).map(this::shown);
  }

  private Frozen require(String id) {
    return calls()
        .withId(id)
        .filter(this::isVisible)
        .orElseThrow(() -> new UnknownNameException("approval", id, List.of()));
  }

  private Approval shown(Frozen call) {
    return call.toApproval(tenant(), isVoid(call) ? Approval.Status.VOID : call.status(), ofCaller);
  }

  /** A tool that this node lacks may be a Java tool of another, which then judges for itself. */
  private boolean isVoid(Frozen call) {
    String name = call.text("tool");
    Snapshot source = Route.resuming(call).source(context.catalog().snapshot(), name);
    OfferedTool tool = source.resolveRegistered(call.toolset(), name);
    return call.isWaiting()
        && tool != null
        && !call.text("definition").equals(Frozen.definitionOf(source, call.toolset(), tool));
  }

  @Override
  public Approval approve(String id, String by) {
    return decide(id, Approval.Status.APPROVED, by, "");
  }

  @Override
  public Approval deny(String id, String by, String reason) {
    return decide(
        id,
        Approval.Status.DENIED,
        by,
        Text.cut(requireNonNull(reason, "reason"), pipeline.settings().limits().maxMessageChars()));
  }

  private Approval decide(String id, Approval.Status decision, String by, String reason) {
    if (requireNonNull(by, "by").isBlank()) {
      throw new IllegalArgumentException("say who decides");
    }
    Frozen decided;
    do {
      Frozen found = require(id);
      Approval.Status status = shown(found).status();
      if (status != Approval.Status.PENDING
          && !(status == Approval.Status.APPROVED && decision == Approval.Status.DENIED)) {
        throw new IllegalStateException(
            "the approval "
                + id
                + (status == Approval.Status.VOID
                    ? " is void, because the tool has changed."
                    : " is already " + status.name().toLowerCase(Locale.ROOT) + "."));
      }
      decided = found.decided(decision, by, reason);
    } while (!calls().write(decided));
    log(decided);
    Approval whole = decided.toApproval(tenant(), decision, false);
    new Listeners(pipeline.settings().listeners())
        .tell(listener -> listener.approvalDecided(whole));
    return decided.toApproval(tenant(), decision, ofCaller);
  }

  /** A decision has a record of its own, since the call may never be made again. */
  private void log(Frozen decided) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.MILLIS);
    Execution record =
        Execution.builder(pipeline.nextId(now.toEpochMilli()), now)
            .tool(decided.text("tool"))
            .toolset(decided.toolset())
            .caller(decided.caller(null).id())
            .tenant(tenant())
            .approvalId(decided.id())
            .decidedBy(decided.decidedBy())
            .verdict(decided.status() == Approval.Status.DENIED ? Verdict.DENIED : Verdict.PENDING)
            .build();
    try {
      pipeline.settings().store().log(record);
    } catch (RuntimeException e) {
      Warnings.log("The store lost the record of a decision", e);
    }
  }

  @Override
  public ToolResult resume(String id) {
    Frozen call = require(id);
    if (isVoid(call)) {
      return ApprovalGate.voided();
    }
    CallContext frozen =
        ofCaller
            ? context
            : new CallContext(
                context.catalog(),
                call.toolset(),
                call.caller(tenant()),
                null,
                null,
                Map.of(),
                call.json().path("parentId").textValue());
    ToolResult result =
        pipeline.call(frozen, Route.resuming(call), call.text("tool"), call.text("sent"));
    if (ofCaller && call.status() == Approval.Status.DENIED && !call.isSpent()) {
      // The caller has now learnt of the denial, so the same call is a new request.
      calls().write(call.spent());
    }
    return result;
  }
}
