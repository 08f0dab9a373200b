/** A standalone HTTP server for a rack, with API keys. */
module dev.toolrack.server {
  requires transitive dev.toolrack.mcp;
  requires io.vertx.core;

  exports dev.toolrack.server;
}
