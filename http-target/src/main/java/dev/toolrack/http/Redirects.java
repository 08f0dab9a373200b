package dev.toolrack.http;

import dev.toolrack.ToolCall;
import dev.toolrack.Verdict;
import java.net.URI;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows the redirects of one attempt. The JDK would carry credentials to any origin. Here a read
 * that has left its origin carries nothing of the tool's, even if it is sent back. Not thread-safe.
 */
final class Redirects {
  private static final int MAX_HOPS = 5;

  /** A shorter value turns up in a URL by chance. */
  private static final int SHORTEST_VALUE = 8;

  private static final Pattern HARMLESS_HEADER =
      Pattern.compile("(?i)accept.*|content-.*|user-agent|.*version");

  private final RenderedRequest first;
  private final HostRules rules;
  private final ToolCall call;
  private RenderedRequest current;
  private int hops;
  private boolean left;

  Redirects(RenderedRequest first, HostRules rules, ToolCall call) {
    this.first = first;
    this.current = first;
    this.rules = rules;
    this.call = call;
  }

  static boolean isRedirect(int status) {
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
  }

  /** Returns the request to send now. */
  RenderedRequest current() {
    return current;
  }

  boolean hasLeftOrigin() {
    return left;
  }

  void follow(int status, String location) throws AttemptFailure {
    URI next = ServerUrls.resolve(current.uri(), location);
    if (next == null) {
      throw notFollowed(Verdict.UPSTREAM_ERROR, status, "to an invalid URL");
    }
    if (hops++ == MAX_HOPS) {
      throw notFollowed(Verdict.UPSTREAM_ERROR, status, "after " + MAX_HOPS + " others");
    }
    boolean becomesGet =
        status == 303
            ? current.method() != Method.HEAD
            : status <= 302 && current.method() == Method.POST;
    if (left || !ServerUrls.isSameOrigin(current.uri(), next)) {
      checkLeaving(status, next);
      left = true;
      current = current.bareAt(next);
    } else {
      current = becomesGet ? current.asGetOf(next) : current.movedTo(next);
    }
  }

  private void checkLeaving(int status, URI next) throws AttemptFailure {
    if (current.method() != Method.GET && current.method() != Method.HEAD) {
      throw notFollowed(
          Verdict.UPSTREAM_ERROR, status, "of a " + current.method() + " to another origin");
    }
    if (BaseUrl.parseUrl(next.toString()) == null) {
      throw notFollowed(Verdict.UPSTREAM_ERROR, status, "to an invalid URL");
    }
    // This comes before any look-up, since DNS would disclose a secret in the host's name.
    if (holdsAnythingOfOurs(next)) {
      throw notFollowed(
          Verdict.UPSTREAM_ERROR, status, "to another origin that would pass on a credential");
    }
    try {
      rules.checkRedirect(current.uri(), next);
    } catch (HostRules.Refusal refusal) {
      throw notFollowed(refusal.verdict(), status, "to a server that " + refusal.reason());
    }
  }

  private boolean holdsAnythingOfOurs(URI next) {
    String url = next.toString();
    String once = PercentEncoding.decoded(url);
    String spellings = String.join(" ", url, once, PercentEncoding.decoded(once));
    return call.holdsSecret(spellings)
        || first.headers().entrySet().stream()
            .filter(header -> !HARMLESS_HEADER.matcher(header.getKey()).matches())
            .flatMap(header -> Stream.of(header.getValue().split("[ ;]", -1)))
            .flatMap(word -> Stream.of(word, word.substring(word.indexOf('=') + 1)))
            .anyMatch(value -> value.length() >= SHORTEST_VALUE && spellings.contains(value));
  }

  private static AttemptFailure notFollowed(Verdict verdict, int status, String which) {
    return AttemptFailure.lasting(
        verdict,
        "The server answered HTTP " + status + ", a redirect " + which + ". It was not followed.");
  }
}
