/** Runs tools that belong to other MCP servers. */
module dev.toolrack.mcptarget {
  requires transitive dev.toolrack.http;
  requires dev.toolrack.mcp;

  exports dev.toolrack.mcptarget;
}
