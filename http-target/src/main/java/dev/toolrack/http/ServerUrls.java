package dev.toolrack.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the URLs that a server sends, and words them for a model. Pure functions. */
final class ServerUrls {
  /**
   * A reference as its scheme and authority, if any, then its path and query, then its fragment.
   */
  private static final Pattern REFERENCE =
      Pattern.compile("(?s)((?:[A-Za-z][A-Za-z0-9+.-]{0,30}:)?//[^/?#]*|)([^#]*).*");

  private static final Pattern URL_IN_TEXT = Pattern.compile("(?i)\\b[a-z]{1,10}://[^\\s\"'<>]*");

  /** Any other pair of a query may be a signature or a token. */
  private static final Pattern ID_PAIR =
      Pattern.compile(
          "(?i)(?!.*(key|sess|upload|token|client|secret|auth))(id|[\\w-]*(_id|-id|(?-i:Id|ID))|number|name)=.*");

  private ServerUrls() {}

  /** Resolves a reference in a header, where each character is one byte. Null if it is invalid. */
  static @Nullable URI resolve(URI base, String reference) {
    Matcher parts = REFERENCE.matcher(reference);
    if (!parts.matches()) {
      return null;
    }
    String clean = parts.group(1) + PercentEncoding.headerLiteral(parts.group(2));
    if (clean.isEmpty()) {
      return base;
    }
    try {
      // URI.resolve follows RFC 2396, by which a query alone drops the last segment of the path.
      return clean.startsWith("?")
          ? new URI(origin(base) + base.getRawPath() + clean)
          : base.resolve(new URI(clean));
    } catch (URISyntaxException e) {
      return null;
    }
  }

  static String origin(URI url) {
    return url.getScheme() + "://" + url.getRawAuthority();
  }

  static boolean isSameOrigin(URI from, URI to) {
    return from.getScheme().equalsIgnoreCase(to.getScheme())
        && from.getHost().equalsIgnoreCase(to.getHost())
        && port(from) == port(to);
  }

  static int port(URI url) {
    if (url.getPort() >= 0) {
      return url.getPort();
    }
    return url.getScheme().equalsIgnoreCase("https") ? 443 : 80;
  }

  /** Returns a reference's path, and those pairs of its query that are plainly ids. */
  static String forModel(String reference) {
    String[] halves = REFERENCE.matcher(reference).replaceFirst("$2").split("\\?", 2);
    String ids =
        halves.length < 2
            ? ""
            : Stream.of(halves[1].split("&", -1))
                .filter(ID_PAIR.asMatchPredicate())
                .collect(Collectors.joining("&"));
    return halves[0].replaceAll("(?i);jsessionid=[^/]*", "") + (ids.isEmpty() ? "" : "?" + ids);
  }

  /** Returns a header's text with each URL in it reduced as by {@link #forModel}. */
  static String textForModel(String text) {
    return text.startsWith("/")
        ? forModel(text)
        : URL_IN_TEXT
            .matcher(text)
            .replaceAll(url -> Matcher.quoteReplacement(forModel(url.group())));
  }
}
