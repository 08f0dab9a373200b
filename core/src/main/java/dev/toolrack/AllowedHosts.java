package dev.toolrack;

import dev.toolrack.text.Text;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An immutable set of hosts: names, IP addresses, and {@code *.example.com} for every name below a
 * domain (but not the domain itself). Letter case and a final dot do not matter, nor does the port.
 */
public final class AllowedHosts {
  private static final AllowedHosts ANY = new AllowedHosts(List.of());
  private static final Pattern HOST =
      Pattern.compile("(\\*\\.)?[a-z0-9_-]++(\\.[a-z0-9_-]++)*+|[0-9a-f]*:[0-9a-f]*:[0-9a-f:.]*");

  private final List<String> patterns;

  private AllowedHosts(List<String> patterns) {
    this.patterns = patterns;
  }

  /** Returns the set of all hosts. */
  public static AllowedHosts any() {
    return ANY;
  }

  /**
   * Returns the set of the given hosts.
   *
   * @throws DefinitionException if there are none, or one has a scheme, port or path
   */
  public static AllowedHosts of(String... hosts) {
    if (hosts.length == 0) {
      throw new DefinitionException("name at least one host, or use AllowedHosts.any()");
    }
    for (String host : hosts) {
      if (!HOST.matcher(normalize(host)).matches()) {
        throw new DefinitionException(
            Text.quote(host)
                + " is not a host. Write it like api.example.com or *.example.com, with no scheme,"
                + " port or path.");
      }
    }
    return new AllowedHosts(
        Arrays.stream(hosts).map(AllowedHosts::normalize).distinct().sorted().toList());
  }

  /** Returns whether the host, as {@link URI#getHost()} gives it, is in this set. */
  public boolean allows(String host) {
    if (patterns.isEmpty()) {
      return true;
    }
    String name = normalize(host);
    return patterns.stream()
        .anyMatch(p -> p.startsWith("*.") ? name.endsWith(p.substring(1)) : name.equals(p));
  }

  /** Returns the hosts in order, or an empty list for {@link #any()}. */
  public List<String> patterns() {
    return patterns;
  }

  private static String normalize(String host) {
    String name = host.toLowerCase(Locale.ROOT);
    if (name.startsWith("[") && name.endsWith("]")) {
      return name.substring(1, name.length() - 1);
    }
    return name.endsWith(".") ? name.substring(0, name.length() - 1) : name;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AllowedHosts that && patterns.equals(that.patterns);
  }

  @Override
  public int hashCode() {
    return patterns.hashCode();
  }

  @Override
  public String toString() {
    return patterns.isEmpty() ? "any host" : String.join(", ", patterns);
  }
}
