package dev.toolrack.server;

import dev.toolrack.share.FairShare;
import io.vertx.core.http.HttpConnection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Keeps the open connections under their limit, such that neither one key nor clients without a key
 * can shut another key out. A connection belongs to the first key that is shown on it.
 */
final class ConnectionLimit {
  private final int limit;
  private final FairShare share;
  private final Map<HttpConnection, String> owners = new ConcurrentHashMap<>();

  /** The connections that have shown no key, oldest first. */
  private final Set<HttpConnection> strangers = new LinkedHashSet<>();

  /** The connections that were told to close, which waits until their output is taken. */
  private final Set<HttpConnection> closing = new HashSet<>();

  ConnectionLimit(int limit) {
    this.limit = limit;
    this.share = FairShare.ofSlots(limit);
  }

  /** Counts a new connection. At the limit it closes an older one that has no key, or this one. */
  void opened(HttpConnection connection) {
    connection.closeHandler(closed -> closed(connection));
    HttpConnection excess = null;
    synchronized (this) {
      if (owners.size() + strangers.size() < limit) {
        strangers.add(connection);
      } else if (strangers.size() > 1 && closing.size() < limit) {
        // A lone stranger stays, since it is most likely a client that is about to show its key.
        Iterator<HttpConnection> oldest = strangers.iterator();
        excess = oldest.next();
        oldest.remove();
        closing.add(excess);
        strangers.add(connection);
      } else {
        excess = connection;
      }
    }
    if (excess != null) {
      excess.close();
    }
  }

  /** Gives a connection to the key that a request on it has shown, unless it has an owner. */
  void claim(HttpConnection connection, Access access) {
    if (owners.containsKey(connection)) {
      return;
    }
    String caller = access.caller().qualifiedId();
    synchronized (this) {
      if (!strangers.contains(connection) || !share.tryTake(caller, 1)) {
        throw new StatusException(
            503,
            "This caller has its share of the server's limit of "
                + limit
                + " connections. Nothing was run. Try again shortly.");
      }
      strangers.remove(connection);
      owners.put(connection, caller);
    }
  }

  private synchronized void closed(HttpConnection connection) {
    strangers.remove(connection);
    closing.remove(connection);
    String caller = owners.remove(connection);
    if (caller != null) {
      share.giveBack(caller, 1);
    }
  }
}
