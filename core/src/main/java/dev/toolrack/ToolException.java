package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.text.Text;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Ends a call with a message that is meant for the model.
 *
 * <p>Any other exception from a handler gives the model only the execution id, because its message
 * was not written for that reader.
 */
public final class ToolException extends RuntimeException {
  private final Verdict verdict;
  private final transient Map<String, String> metadata;

  /** Ends the call as {@link Verdict#FAILED}. */
  public ToolException(String message) {
    this(Verdict.FAILED, message);
  }

  /** Ends the call with the given verdict, which cannot be {@link Verdict#OK}. */
  public ToolException(Verdict verdict, String message) {
    this(verdict, message, Map.of());
  }

  private ToolException(Verdict verdict, String message, Map<String, String> metadata) {
    super(requireNonNull(message, "message"));
    this.verdict = ToolResult.requireError(verdict);
    this.metadata = metadata;
  }

  /**
   * Ends a call that has done nothing yet as {@link Verdict#PENDING}, because its user must sign
   * in. The result's metadata has the secret's name as {@code signIn}, and the link as {@code
   * signInUrl}.
   *
   * @param link the model reads it, so it must hold no credential; null if the host has none to
   *     offer
   */
  public static ToolException signIn(String secret, @Nullable URI link) {
    String why = "The user must sign in to " + Text.quote(secret) + " first, so nothing was done. ";
    return link == null
        ? new ToolException(
            Verdict.PENDING,
            why + "Tell them, and make the same call again once they have.",
            Map.of("signIn", secret))
        : new ToolException(
            Verdict.PENDING,
            why + "Give them this link, and make the same call again once they have: " + link,
            Map.of("signIn", secret, "signInUrl", link.toString()));
  }

  /** Returns the result that the call ends with. */
  public ToolResult toResult() {
    ToolResult result = ToolResult.error(verdict, requireNonNull(getMessage()));
    for (Map.Entry<String, String> fact : metadata.entrySet()) {
      result = result.withMetadata(fact.getKey(), fact.getValue());
    }
    return result;
  }

  /** Returns how the call ends. */
  public Verdict verdict() {
    return verdict;
  }
}
