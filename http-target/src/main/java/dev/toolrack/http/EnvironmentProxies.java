package dev.toolrack.http;

import java.io.IOException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The proxies that {@code HTTPS_PROXY}, {@code HTTP_PROXY} and {@code NO_PROXY} name, read as by
 * curl.
 */
final class EnvironmentProxies extends ProxySelector {
  private static final Pattern PROXY =
      Pattern.compile(
          "(?i)(?:http://)?(?:(.*)@)?([\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(\\d{1,5}))?/?");
  private static final Pattern RANGE = Pattern.compile("([\\p{XDigit}:.]+)/(\\d{1,3})");
  private static final int DEFAULT_PORT = 80;

  private record Server(Proxy proxy, @Nullable String credentials) {}

  private final Map<String, Server> byScheme = new HashMap<>();
  private final List<String> exceptions;

  /** Throws {@link IllegalArgumentException} for a variable that is no HTTP proxy. */
  EnvironmentProxies(Map<String, String> environment) {
    for (String scheme : List.of("http", "https")) {
      String name = scheme + "_proxy";
      variable(environment, name).ifPresent(value -> byScheme.put(scheme, parse(name, value)));
    }
    exceptions =
        List.of(
            variable(environment, "no_proxy")
                .orElse("")
                .toLowerCase(Locale.ROOT)
                .split("[,\\s]+", -1));
  }

  private static Optional<String> variable(Map<String, String> environment, String name) {
    return Stream.of(name, name.toUpperCase(Locale.ROOT))
        .map(spelling -> environment.getOrDefault(spelling, "").strip())
        .filter(value -> !value.isEmpty())
        .findFirst();
  }

  private static Server parse(String name, String value) {
    Matcher url = PROXY.matcher(value);
    if (!url.matches() || String.valueOf(url.group(1)).contains("://")) {
      // The value is not quoted, since it may hold a password.
      throw new IllegalArgumentException(
          name.toUpperCase(Locale.ROOT)
              + " must be an HTTP proxy, written as http://USER:PASSWORD@HOST:PORT.");
    }
    int port = url.group(3) == null ? DEFAULT_PORT : Integer.parseInt(url.group(3));
    String user = url.group(1);
    return new Server(
        new Proxy(Proxy.Type.HTTP, InetSocketAddress.createUnresolved(url.group(2), port)),
        user == null
            ? null
            : PercentEncoding.decoded(user.replace("+", "%2B") + (user.contains(":") ? "" : ":")));
  }

  boolean isEmpty() {
    return byScheme.isEmpty();
  }

  /** Returns {@code user:password} for the proxy of a URL, if it has any. */
  @Nullable String credentialsFor(URI url) {
    Server server = serverFor(url);
    return server == null ? null : server.credentials;
  }

  private @Nullable Server serverFor(URI url) {
    String host = url.getHost().toLowerCase(Locale.ROOT).replaceFirst("\\.$", "");
    int port = ServerUrls.port(url);
    return exceptions.stream().anyMatch(exception -> covers(exception, host, port))
        ? null
        : byScheme.get(url.getScheme().toLowerCase(Locale.ROOT));
  }

  private static boolean covers(String exception, String host, int port) {
    Matcher range = RANGE.matcher(exception);
    if (range.matches()) {
      return isInRange(host, range.group(1), Integer.parseInt(range.group(2)));
    }
    String name = exception.replaceFirst("^\\*?\\.", "");
    return exception.equals("*")
        || Stream.of(host, host + ":" + port, host.replaceAll("[\\[\\]]", ""))
            .anyMatch(
                form ->
                    form.equals(name) || (!Addresses.isAddress(host) && form.endsWith("." + name)));
  }

  /** Reads addresses only, so nothing is looked up. */
  private static boolean isInRange(String host, String start, int bits) {
    String network = start.contains(":") ? "[" + start + "]" : start;
    if (!Addresses.isAddress(host) || !Addresses.isAddress(network)) {
      return false;
    }
    try {
      byte[] address = InetAddress.getByName(host).getAddress();
      byte[] base = InetAddress.getByName(network).getAddress();
      return address.length == base.length
          && new BigInteger(1, address).xor(new BigInteger(1, base)).bitLength()
              <= Byte.SIZE * base.length - bits;
    } catch (UnknownHostException malformed) {
      return false;
    }
  }

  @Override
  public List<Proxy> select(URI url) {
    Server server = serverFor(url);
    return List.of(server == null ? Proxy.NO_PROXY : server.proxy);
  }

  @Override
  public void connectFailed(URI url, SocketAddress address, IOException failure) {
    // There is no other proxy to choose.
  }
}
