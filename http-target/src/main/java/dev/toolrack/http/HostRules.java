package dev.toolrack.http;

import dev.toolrack.AllowedHosts;
import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.URI;
import java.net.UnknownHostException;

/**
 * Decides where a request may go. A refusal never names the host, which is not the model's to see.
 */
record HostRules(
    AllowedHosts allowed, boolean allowLinkLocal, ProxySelector proxy, Resolver resolver) {

  /** Looks a name up, or reads an address. */
  interface Resolver {
    InetAddress[] resolve(String host) throws UnknownHostException;
  }

  /** Throws if the URL is refused. Opens no connection to it. */
  void check(URI url) {
    String host = url.getHost();
    if (!allowed.allows(host)) {
      throw denied("is not among the allowed hosts");
    }
    if (allowLinkLocal) {
      return;
    }
    if (LinkLocal.isAddress(host)) {
      // A zone names an interface, which changes nothing here and may not exist.
      int zone = host.indexOf('%');
      checkAddresses(zone < 0 ? host : host.substring(0, zone) + ']');
    } else if (LinkLocal.isAmbiguous(host)) {
      throw denied("is a numeric address that is not four decimal octets");
    } else if (!isProxied(url)) {
      checkAddresses(host);
    }
  }

  /** A proxy does its own look-up, and behind one this machine may have no DNS at all. */
  private boolean isProxied(URI url) {
    return proxy.select(url).stream().findFirst().orElse(Proxy.NO_PROXY).type() == Proxy.Type.HTTP;
  }

  private void checkAddresses(String host) {
    try {
      for (InetAddress address : resolver.resolve(host)) {
        if (LinkLocal.covers(address)) {
          throw denied("has a link-local address");
        }
      }
    } catch (UnknownHostException e) {
      // Left to the client, a second look-up could succeed and connect unchecked.
      throw new ToolException(
          Verdict.UPSTREAM_ERROR, "The server's name was not found. Nothing was sent.");
    }
  }

  private static ToolException denied(String reason) {
    return new ToolException(Verdict.DENIED, "The server " + reason + ". Nothing was sent.");
  }
}
