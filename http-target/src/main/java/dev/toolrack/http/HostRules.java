package dev.toolrack.http;

import dev.toolrack.AllowedHosts;
import dev.toolrack.TenantLimits;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Decides where a request may go. A refusal never names the host, which is not the model's to see.
 */
record HostRules(
    AllowedHosts allowed,
    boolean allowLinkLocal,
    ProxySelector proxy,
    Resolver resolver,
    List<TenantLimits> tenants) {
  HostRules(AllowedHosts allowed, boolean allowLinkLocal, ProxySelector proxy, Resolver resolver) {
    this(allowed, allowLinkLocal, proxy, resolver, List.of());
  }

  /** Returns the rules for a tenant's own request, which must meet these too. */
  HostRules within(TenantLimits limits) {
    return new HostRules(
        allowed,
        allowLinkLocal,
        proxy,
        resolver,
        Stream.concat(tenants.stream(), Stream.of(limits)).toList());
  }

  HostRules of(ToolCall call) {
    return call.tenantLimits().map(this::within).orElse(this);
  }

  /** Looks a name up, or reads an address. */
  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  /** Throws if the URL is refused. Opens no connection to it. */
  void check(URI url) {
    try {
      checkHost(url);
    } catch (Refusal refusal) {
      throw new ToolException(
          refusal.verdict, "The server " + refusal.reason + ". Nothing was sent.");
    }
  }

  /** Also keeps a server from leading a request into plain text, or into the host's own network. */
  void checkRedirect(URI from, URI to) throws Refusal {
    if (from.getScheme().equalsIgnoreCase("https") && !to.getScheme().equalsIgnoreCase("https")) {
      throw new Refusal(Verdict.UPSTREAM_ERROR, "does not use https");
    }
    checkHost(to);
    if (privacyOf(to).contains(true) && privacyOf(from).contains(false)) {
      throw new Refusal(Verdict.DENIED, "has a private address");
    }
  }

  /** Says of each address whether it is private. Only a proxy may be able to look a name up. */
  private List<Boolean> privacyOf(URI url) throws Refusal {
    try {
      return Stream.of(resolve(url.getHost())).map(Addresses::isPrivate).toList();
    } catch (UnknownHostException e) {
      if (!isProxied(url)) {
        throw notFound();
      }
      return List.of(Addresses.isPrivateName(url.getHost()));
    }
  }

  private void checkHost(URI url) throws Refusal {
    String host = url.getHost();
    if (!allowed.allows(host)
        || !tenants.stream().allMatch(limits -> limits.hosts().allows(host))) {
      throw new Refusal(Verdict.DENIED, "is not among the allowed hosts");
    }
    boolean onlyPublic = !tenants.stream().allMatch(TenantLimits::allowsPrivateAddresses);
    if (allowLinkLocal && !onlyPublic) {
      return;
    }
    if (Addresses.isAmbiguous(host)) {
      throw new Refusal(Verdict.DENIED, "is a numeric address that is not four decimal octets");
    }
    if (onlyPublic && privacyOf(url).contains(true)) {
      throw new Refusal(Verdict.DENIED, "has a private address");
    }
    try {
      if ((Addresses.isAddress(host) || !isProxied(url))
          && Stream.of(resolve(host)).anyMatch(Addresses::isLinkLocal)) {
        throw new Refusal(Verdict.DENIED, "has a link-local address");
      }
    } catch (UnknownHostException e) {
      // Left to the client, a second look-up could succeed and connect unchecked.
      throw notFound();
    }
  }

  private InetAddress[] resolve(String host) throws UnknownHostException {
    // A zone names an interface, which changes nothing here and may not exist.
    int zone = host.indexOf('%');
    return resolver.resolve(zone < 0 ? host : host.substring(0, zone) + ']');
  }

  /** A proxy does its own look-up, and behind one this machine may have no DNS at all. */
  boolean isProxied(URI url) {
    return proxy.select(url).stream().findFirst().orElse(Proxy.NO_PROXY).type() == Proxy.Type.HTTP;
  }

  private static Refusal notFound() {
    return new Refusal(Verdict.UPSTREAM_ERROR, "has a name that was not found");
  }

  /** Why a host is refused. The reason completes the sentence "The server ...". */
  static final class Refusal extends Exception {
    private final Verdict verdict;
    private final String reason;

    private Refusal(Verdict verdict, String reason) {
      super(reason, null, false, false);
      this.verdict = verdict;
      this.reason = reason;
    }

    Verdict verdict() {
      return verdict;
    }

    String reason() {
      return reason;
    }
  }
}
