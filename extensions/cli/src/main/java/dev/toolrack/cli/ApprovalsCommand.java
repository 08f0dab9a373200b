package dev.toolrack.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.Approval;
import dev.toolrack.Approvals;
import dev.toolrack.ToolResult;
import dev.toolrack.json.Json;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code toolrack approvals} and its commands. */
@Command(
    name = "approvals",
    description = "List the calls that wait for a person, and approve, deny or run one.",
    footer = {"  toolrack approvals", "  toolrack approvals --tenant acme"})
final class ApprovalsCommand implements Runnable {
  private static final String ID = "As 'toolrack approvals' lists it.";

  private final CommandContext session;
  private final Output out;

  ApprovalsCommand(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  /** Returns one of these commands, for people to paste. */
  static String to(CommandContext session, String verb, String id) {
    return "toolrack approvals " + verb + " " + id + session.tenantOption();
  }

  @Override
  public void run() {
    ArrayNode json = Output.array();
    for (Approval approval : session.rack().approvals().list()) {
      if (!json.isEmpty()) {
        out.line("");
      }
      json.add(Json.parse(approval.toJson()));
      show(approval);
    }
    out.json(json);
    if (json.isEmpty()) {
      out.hint(
          "No call is waiting."
              + (session.tenantOption().isEmpty()
                  ? " A tenant's calls are listed with --tenant ID."
                  : ""));
    }
  }

  /** It is no table, since a table would cut the arguments to fit. */
  private void show(Approval approval) {
    out.line(approval.id());
    out.line(
        "Status:    "
            + approval.status()
            + approval.decidedBy().map(by -> ", decided by " + by).orElse(""));
    out.line(
        "Tool:      " + approval.tool() + approval.toolset().map(set -> " in " + set).orElse(""));
    out.line("Caller:    " + approval.caller().id());
    out.line("Reason:    " + approval.reason());
    out.line("Requested: " + approval.requested());
    out.line("Expires:   " + approval.expires());
    out.line("Arguments:");
    out.indented(Json.parse(approval.arguments()));
  }

  @Command(
      name = "approve",
      description = "Let a call run once, when it is resumed or its caller repeats it.",
      footer = "  toolrack approvals approve ID")
  void approve(@Parameters(paramLabel = "ID", description = ID) String id) {
    report(session.rack().approvals().approve(id, decider()));
    out.hint(
        "It runs when its caller repeats it, or now with '" + to(session, "resume", id) + "'.");
  }

  @Command(
      name = "deny",
      description = "Refuse a call that has not started.",
      footer = "  toolrack approvals deny ID --reason \"Ask the customer first.\"")
  void deny(
      @Parameters(paramLabel = "ID", description = ID) String id,
      @Option(
              names = "--reason",
              paramLabel = "TEXT",
              defaultValue = "",
              description = "What the model reads when it repeats the call.")
          String reason) {
    report(session.rack().approvals().deny(id, decider(), reason));
  }

  @Command(
      name = "resume",
      description = "Run an approved call, and print its result.",
      footer = "  toolrack approvals resume ID")
  int resume(@Parameters(paramLabel = "ID", description = ID) String id) {
    Approvals approvals = session.rack().approvals();
    session.finishOnSignal();
    ToolResult result;
    try (ProgressLine progress = ProgressLine.start(session.shell(), "Running the call")) {
      result = approvals.resume(id);
    }
    return new ResultPrinter(session).print(result);
  }

  private static String decider() {
    return CommandContext.localCaller("cli").id();
  }

  private void report(Approval decided) {
    out.json(Json.parse(decided.toJson()));
    show(decided);
  }
}
