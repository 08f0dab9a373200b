package dev.toolrack;

import java.util.Map;
import java.util.Optional;

/** What is known of a call from its first moment, even if it is then refused. Thread-safe. */
public interface CallInfo {
  /** Returns the id that this call has in the log. */
  String executionId();

  /** Returns the id of the call that this one was made for; see {@link ToolView#withParent}. */
  Optional<String> parentId();

  /**
   * Returns the name that the client called, which an override may have given the tool. An unknown
   * name is whatever a model wrote, redacted and cut, so do not use it as a metric's label.
   */
  String calledName();

  /** Returns the tool's registered name, or empty if the view has no tool of the called name. */
  Optional<String> toolName();

  /** Returns the slug of the tool's connector. */
  Optional<String> connector();

  /** Returns the toolset that the call came through. */
  Optional<String> toolset();

  /** Returns who is calling. */
  Caller caller();

  /**
   * Returns what the call's transport said of it, such as {@code traceparent}; see {@link
   * ToolView#withMetadata}. A client may have chosen these values.
   */
  Map<String, String> metadata();
}
