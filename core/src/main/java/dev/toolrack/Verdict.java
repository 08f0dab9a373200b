package dev.toolrack;

/** How a call ended. */
public enum Verdict {
  /** The tool ran and gave a result. */
  OK,
  /** The arguments are not JSON, fail the schema, or cannot be sent where they belong. */
  INVALID_ARGUMENTS,
  /** The view has no tool of that name. */
  UNKNOWN_TOOL,
  /** The tool or its connector is switched off. */
  DISABLED,
  /** An interceptor or a rule of the host refused the call. */
  DENIED,
  /** A remote service answered with an error, or could not be reached. */
  UPSTREAM_ERROR,
  /** The call's time ran out. */
  TIMEOUT,
  /** The arguments, the result or the work passed a limit other than time. */
  LIMIT_EXCEEDED,
  /** The calling thread was interrupted. */
  CANCELLED,
  /** The tool itself failed, or something that it needs is missing. */
  FAILED,

  /** Nothing ran, and a person must act first: approve the call, or sign in. */
  PENDING
}
