package dev.toolrack;

import java.util.List;
import java.util.Optional;

/**
 * The calls that wait for a person. They are in the store, so any node can decide or run one.
 * Thread-safe.
 *
 * <p>A method that takes an id throws {@link UnknownNameException} if there is no such request, as
 * after 24 hours.
 */
public interface Approvals {
  /** Returns the requests that are pending, approved or started, the oldest first. */
  List<Approval> list();

  /** Returns one request, also for a while after it has ended. */
  Optional<Approval> get(String id);

  /**
   * Lets a call run once. It does when it is {@linkplain #resume resumed}, or its caller repeats
   * it.
   *
   * @param by who decided, for the log
   * @throws IllegalStateException unless it is pending
   */
  Approval approve(String id, String by);

  /**
   * Refuses a call.
   *
   * @param reason what the model reads when it repeats the call; may be empty
   * @throws IllegalStateException unless it is pending, or approved and not yet started
   */
  Approval deny(String id, String by, String reason);

  /**
   * Runs an approved call on this thread, through the interceptors and with its frozen arguments
   * and caller. If it has run already, this returns that result. One that is pending, denied or
   * void gives an error that says so.
   */
  ToolResult resume(String id);
}
