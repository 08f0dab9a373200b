/** Serves a view over the Model Context Protocol, on stdio or in a web server. */
@SuppressWarnings("module") // The modules named below are built after this one.
module dev.toolrack.mcp {
  requires transitive dev.toolrack;
  requires static jakarta.servlet;

  exports dev.toolrack.mcp;
  exports dev.toolrack.mcp.servlet;
  exports dev.toolrack.mcp.memory to
      dev.toolrack.server;
  exports dev.toolrack.mcp.trace to
      dev.toolrack.mcptarget,
      dev.toolrack.server;
  exports dev.toolrack.mcp.wire to
      dev.toolrack.mcptarget;
}
