package dev.toolrack.mcp.trace;

import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Picks W3C trace context out of a request, as the metadata of a call. */
public final class TraceContext {
  private static final String PARENT = "traceparent";
  private static final String STATE = "tracestate";

  /** The length of {@code tracestate} that W3C asks every system to pass on. */
  private static final int MAX_CHARS = 512;

  /** A version, a trace id, a parent id and flags. A version after 00 may add fields. */
  private static final Pattern PARENT_FORM =
      Pattern.compile(
          "(?!ff|00.{53}-)[0-9a-f]{2}-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-[!-~&&[^,]]*)?");

  /**
   * No line breaks, since a listener may put the value in a log or in another request's headers.
   */
  private static final Pattern STATE_FORM = Pattern.compile("[\\t -~]+");

  private TraceContext() {}

  /**
   * Returns {@code traceparent} and {@code tracestate}, leaving out one that is malformed or too
   * long. The state belongs to its parent, so without a parent the result is empty.
   *
   * @param fields gives a header or a member of {@code _meta} by its name, or null
   */
  public static Map<String, String> read(Function<String, @Nullable String> fields) {
    String parent = fields.apply(PARENT);
    if (parent == null || !fits(parent, PARENT_FORM)) {
      return Map.of();
    }
    String state = fields.apply(STATE);
    return state != null && fits(state, STATE_FORM)
        ? Map.of(PARENT, parent, STATE, state)
        : Map.of(PARENT, parent);
  }

  private static boolean fits(String value, Pattern form) {
    return value.length() <= MAX_CHARS && form.matcher(value).matches();
  }
}
