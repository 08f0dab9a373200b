package dev.toolrack;

import java.time.Duration;
import java.util.Optional;

/**
 * Lets a transport leave text with a client between two requests. The client can neither read nor
 * alter it, and can bring it back once, to any node. A ticket holds for one caller in one toolset.
 * Thread-safe. Both methods may throw {@link StoreException}.
 */
public interface Tickets {
  /** Returns a ticket for some text. Nothing is stored for it until it is redeemed. */
  String issue(String text, String purpose, Duration life);

  /**
   * Returns a ticket's text. It is empty if the ticket was altered, has expired, has been redeemed
   * before, or is for another caller, toolset or purpose.
   */
  Optional<String> redeem(String ticket, String purpose);
}
