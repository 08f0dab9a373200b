/** A standalone HTTP server for a rack, with API keys and an admin API. */
module dev.toolrack.server {
  requires transitive dev.toolrack.http;
  requires transitive dev.toolrack.mcp;
  requires static dev.toolrack.js;
  requires static dev.toolrack.mcptarget;
  requires static dev.toolrack.oauth;
  requires io.vertx.core;

  exports dev.toolrack.server;
}
