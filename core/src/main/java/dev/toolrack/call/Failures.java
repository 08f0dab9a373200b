package dev.toolrack.call;

import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.binding.BeanValidation;
import dev.toolrack.binding.UnwritableResult;
import dev.toolrack.redaction.Redactor;
import dev.toolrack.text.Text;
import dev.toolrack.text.Warnings;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;

/** Turns what a handler threw into a result, and keeps secrets out of what the host hears of it. */
final class Failures {
  private Failures() {}

  static ToolResult toResult(CallState state, Throwable failure) {
    if (failure instanceof ToolException meantForTheModel) {
      return meantForTheModel.toResult();
    }
    if (isOwnInterruption(failure)) {
      return cancelled();
    }
    Optional<ToolException> translated = translate(state, failure);
    if (translated.isPresent()) {
      return toResult(state, translated.get());
    }
    report(
        state,
        "tool " + Text.quote(state.toolName().orElseGet(state::calledName)) + " failed",
        failure);
    return ToolResult.error(
        Verdict.FAILED,
        failure instanceof UnwritableResult
                || (isViolation(failure) && BeanValidation.isAboutResult(failure))
            ? "The tool ran, but the host could not pass its result on. Check before you repeat a write. Execution id: "
                + state.executionId()
            : ModelMessages.failed(state.executionId()));
  }

  private static Optional<ToolException> translate(CallState state, Throwable failure) {
    if (!(failure instanceof Exception exception)) {
      return Optional.empty();
    }
    try {
      return state.settings().translators().stream()
          .flatMap(translator -> translator.apply(exception).stream())
          .findFirst()
          .or(() -> isViolation(failure) ? BeanValidation.refusalFor(failure) : Optional.empty());
    } catch (RuntimeException e) {
      report(state, "an exception could not be translated", e);
      return Optional.empty();
    }
  }

  private static boolean isViolation(Throwable failure) {
    return Stream.<Class<?>>iterate(failure.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals("jakarta.validation.ConstraintViolationException"));
  }

  static ToolResult cancelled() {
    Thread.currentThread().interrupt();
    return ToolResult.error(Verdict.CANCELLED, "The call was cancelled.");
  }

  /**
   * Returns whether it was this thread that was interrupted. Libraries wrap an interruption in
   * exceptions of their own, and not all restore the flag. A future hands on that of another
   * thread.
   */
  private static boolean isOwnInterruption(Throwable failure) {
    if (failure instanceof InterruptedException || Thread.currentThread().isInterrupted()) {
      return true;
    }
    return !(failure instanceof ExecutionException || failure instanceof CompletionException)
        && failure.getCause() instanceof InterruptedException cause
        && Stream.of(cause.getStackTrace())
            .anyMatch(frame -> frame.getClassName().equals(Pipeline.class.getName()));
  }

  /** Writes to the host's log. */
  static void report(CallState state, String what, Throwable failure) {
    Warnings.log("Execution " + state.executionId() + ": " + what, withoutSecrets(state, failure));
  }

  /**
   * Returns the exception or, if it quotes a secret, another that has its redacted trace as text.
   */
  static Throwable withoutSecrets(CallState state, Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    Redactor redactor = state.redactor();
    return redactor.finds(trace.toString())
        ? new RedactedException(redactor.redact(trace.toString()))
        : failure;
  }

  private static final class RedactedException extends Exception {
    RedactedException(String trace) {
      super(trace, null, false, false);
    }
  }
}
