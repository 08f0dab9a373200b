package dev.toolrack.cli;

import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;

/** Prints the result of a call. */
final class ResultPrinter {
  private final CommandContext session;
  private final Output out;

  ResultPrinter(CommandContext session) {
    this.session = session;
    this.out = session.out();
  }

  /** Returns the exit status. */
  int print(ToolResult result) {
    out.json(Json.parse(result.toJson()));
    if (!result.diagnostics().isEmpty()) {
      out.hint(result.diagnostics());
    }
    if (result.isError()) {
      out.hint(result.verdict() + ": " + result.text());
      if (result.verdict() == Verdict.PENDING) {
        if (result.metadata().has("signIn")) {
          out.hint(
              "Sign in with '"
                  + SecretsCommand.to(session, "connect", result.metadata().path("signIn").asText())
                  + "'.");
        }
        result
            .approvalId()
            .ifPresent(
                id ->
                    out.hint(
                        "Approve it with '" + ApprovalsCommand.to(session, "approve", id) + "'."));
      }
      return Invocation.REFUSED;
    }
    result.body().forEach(this::print);
    // Standard output stays the body alone, for a pipe or a file.
    result.note().ifPresent(out::hint);
    return Invocation.DONE;
  }

  private void print(Content part) {
    if (part.kind() == Content.Kind.BYTES) {
      out.bytes(part.bytes(), part.text() + " Redirect the output to save it.");
    } else if (part.kind() == Content.Kind.JSON && session.shell().terminal().out()) {
      out.indented(Json.parse(part.text()));
    } else {
      out.lines(part.text());
    }
  }
}
