package dev.toolrack.mcptarget;

import com.fasterxml.jackson.databind.JsonNode;

/** Carries messages to one server, for many threads at once. */
interface Wire {
  /** Opens a wire, which may start a process. */
  interface Opener {
    Wire open(UpstreamCall call) throws UpstreamFailure;
  }

  /** Returns a request's result. If the wait ends without one, the server is told to stop. */
  JsonNode ask(Outgoing request, UpstreamCall call) throws UpstreamFailure, InterruptedException;

  /** Sends a message that has no answer. */
  void tell(Outgoing message, UpstreamCall call) throws UpstreamFailure, InterruptedException;

  /** Returns false once no request can succeed on it. */
  boolean isAlive();

  /** Begins to end the session or the process, and does not wait. */
  void close();
}
