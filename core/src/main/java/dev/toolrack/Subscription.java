package dev.toolrack;

/** A listener's registration. */
public interface Subscription extends AutoCloseable {
  /** Stops the notifications. Closing twice does no harm. */
  @Override
  void close();
}
