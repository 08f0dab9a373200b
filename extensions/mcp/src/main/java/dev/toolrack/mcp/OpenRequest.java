package dev.toolrack.mcp;

/** A request that was not answered at once. Each method does nothing once it has been. */
interface OpenRequest {
  /** The client no longer wants it: stops it, and sends no answer. */
  void cancel();

  /** The client's connection has gone. */
  void disconnected();

  /** The client may no longer use its view: stops it, and tells the client. */
  void revoked();

  /** The server is going: stops it, and tells the client. */
  void shutDown();
}
