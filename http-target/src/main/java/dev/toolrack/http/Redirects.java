package dev.toolrack.http;

import dev.toolrack.Verdict;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows a redirect within one origin. The JDK would carry credentials to any other. */
final class Redirects {
  private static final int MAX_HOPS = 5;

  /**
   * A reference as its scheme and authority, if any, then its path and query, then its fragment.
   */
  private static final Pattern REFERENCE =
      Pattern.compile("(?s)((?:[A-Za-z][A-Za-z0-9+.-]*:)?//[^/?#]*|)([^#]*).*");

  private Redirects() {}

  static boolean isRedirect(int status) {
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
  }

  /** Returns the next request, given the number of redirects that came before this one. */
  static RenderedRequest follow(RenderedRequest request, int status, String location, int hops)
      throws AttemptFailure {
    URI next = resolve(request.uri(), location);
    if (next == null) {
      throw notFollowed(status, "to an invalid URL");
    }
    if (!isSameOrigin(request.uri(), next)) {
      throw notFollowed(status, "to another origin");
    }
    if (hops == MAX_HOPS) {
      throw notFollowed(status, "after " + MAX_HOPS + " others");
    }
    boolean becomesGet =
        status == 303
            ? request.method() != Method.HEAD
            : status <= 302 && request.method() == Method.POST;
    return becomesGet ? request.asGetOf(next) : request.movedTo(next);
  }

  private static AttemptFailure notFollowed(int status, String which) {
    return AttemptFailure.lasting(
        Verdict.UPSTREAM_ERROR,
        "The server answered HTTP " + status + ", a redirect " + which + ". It was not followed.");
  }

  private static @Nullable URI resolve(URI base, String location) {
    Matcher parts = REFERENCE.matcher(location);
    if (!parts.matches()) {
      return null;
    }
    String reference = parts.group(1) + PercentEncoding.headerLiteral(parts.group(2));
    if (reference.isEmpty()) {
      return base;
    }
    try {
      // URI.resolve follows RFC 2396, by which a query alone drops the last segment of the path.
      return reference.startsWith("?")
          ? new URI(
              base.getScheme() + "://" + base.getRawAuthority() + base.getRawPath() + reference)
          : base.resolve(new URI(reference));
    } catch (URISyntaxException e) {
      return null;
    }
  }

  private static boolean isSameOrigin(URI from, URI to) {
    return from.getScheme().equalsIgnoreCase(to.getScheme())
        && from.getHost().equalsIgnoreCase(to.getHost())
        && port(from) == port(to);
  }

  private static int port(URI uri) {
    if (uri.getPort() >= 0) {
      return uri.getPort();
    }
    return uri.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }
}
