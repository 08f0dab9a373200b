package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.Limits;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Fetches files through {@code http} tools, for their deadline, size cap and host rules. */
final class Download implements AutoCloseable {
  private static final int MAX_HOPS = 5;
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
  private static final Pattern NOT_IN_URLS =
      Pattern.compile("[ \"<>\\\\^`{|}]|%(?!\\p{XDigit}{2})");

  /**
   * The answer to one request.
   *
   * @param status 0 if there was no answer
   * @param redirect where the server pointed instead
   */
  record Fetched(URI url, ToolResult result, int status, @Nullable URI redirect) {
    byte[] bytes(String subject) {
      if (result.isError()) {
        String message =
            "cannot download " + subject + " from " + url.getHost() + ": " + result.text();
        throw new UncheckedIOException(message, new IOException(result.text()));
      }
      return result.content().get(0).bytes();
    }
  }

  private final Toolrack rack;
  private final int maxBytes;
  private int requests;

  Download(HttpTarget.Builder http, int maxBytes) {
    Limits limits = Limits.defaults().withMaxResultBytes(maxBytes).withMaxMessageChars(300);
    this.rack = Toolrack.builder().target(http.build()).limits(limits).build();
    this.maxBytes = maxBytes;
  }

  /** Downloads a document. Its files are downloaded as they are needed, until this is closed. */
  Documents document(URI url) {
    if (!Servers.isHttp(url)) {
      throw new DefinitionException("the document's URL must start with https:// or http://.");
    }
    URI start = URI.create(url.toASCIIString().split("#", -1)[0]);
    Fetched found = within(start, next -> isSameOrigin(start, next));
    if (found.redirect() == null) {
      RemoteFolder folder = new RemoteFolder(this, found.url());
      return Documents.ofDownload(
          found.bytes("the document"),
          found.url(),
          folder,
          folder.addressOf(found.url()),
          maxBytes);
    }
    // Only the target knows which other origins a redirect may reach, so it is asked to follow.
    // Relative servers stay at the origin that the host named, since they are sent its secrets.
    byte[] bytes = get(found.url(), true).bytes("the document");
    Folder none =
        Folder.closed(
            "is not followed, since the document was redirected to another origin."
                + " Import it from the URL that it has there");
    return Documents.ofDownload(bytes, found.url(), none, "", maxBytes);
  }

  /** Follows redirects to the URLs that are allowed, and returns any other without asking it. */
  Fetched within(URI url, Predicate<URI> allowed) {
    Fetched fetched = get(url, false);
    for (int hops = 0; fetched.redirect() != null && allowed.test(fetched.redirect()); hops++) {
      if (hops == MAX_HOPS) {
        return new Fetched(fetched.url(), fetched.result(), fetched.status(), null);
      }
      fetched = get(fetched.redirect(), false);
    }
    return fetched;
  }

  /** A URI cannot hold braces, so nothing in the URL is taken for a placeholder. */
  private Fetched get(URI url, boolean followRedirects) {
    String name = "download_" + requests++;
    Map<String, Object> http = Map.of("url", url.toString(), "followRedirects", followRedirects);
    rack.tools().register(Tool.builder(name).target("http", http).build());
    ToolResult result = rack.view().call(name, "{}");
    if (result.verdict() == Verdict.LIMIT_EXCEEDED) {
      throw Documents.tooLarge(maxBytes);
    }
    JsonNode metadata = result.metadata();
    int status = metadata.path("status").asInt();
    String location = metadata.path("headers").path("location").textValue();
    boolean redirected = location != null && REDIRECTS.contains(status);
    return new Fetched(url, result, status, redirected ? resolve(url, location) : null);
  }

  /** Returns the URL of a reference, without its fragment, or null if it has none. */
  static @Nullable URI resolve(URI base, String reference) {
    String text =
        NOT_IN_URLS
            .matcher(reference.split("#", -1)[0])
            .replaceAll(match -> URLEncoder.encode(match.group(), UTF_8).replace("+", "%20"));
    try {
      // URI.resolve drops the last segment before a lone query, and needs a path to start from.
      URI from = base.getRawPath().isEmpty() ? base.resolve("/") : base;
      URI relative = new URI(text.startsWith("?") ? from.getRawPath() + text : text);
      return new URI(from.resolve(relative).normalize().toASCIIString());
    } catch (URISyntaxException e) {
      return null;
    }
  }

  static boolean isSameOrigin(URI from, URI to) {
    return from.getScheme().equalsIgnoreCase(to.getScheme())
        && from.getHost().equalsIgnoreCase(to.getHost())
        && port(from) == port(to)
        && to.getRawUserInfo() == null;
  }

  private static int port(URI url) {
    return url.getPort() >= 0 ? url.getPort() : url.getScheme().equalsIgnoreCase("http") ? 80 : 443;
  }

  @Override
  public void close() {
    rack.close();
  }
}
