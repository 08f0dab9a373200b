/** Toolrack's core: tool definitions, the catalog, the call pipeline and the SPIs. */
@SuppressWarnings("module") // The modules named below are built after this one.
module dev.toolrack {
  requires transitive com.fasterxml.jackson.databind;
  requires transitive org.jspecify;
  requires com.fasterxml.jackson.datatype.jdk8;
  requires com.fasterxml.jackson.datatype.jsr310;
  requires io.vertx.jsonschema;
  requires static jakarta.validation;
  requires static org.reactivestreams;
  requires static tools.jackson.databind;

  exports dev.toolrack;
  exports dev.toolrack.inventory;
  exports dev.toolrack.json;
  exports dev.toolrack.schema.rewrite to
      dev.toolrack.http,
      dev.toolrack.langchain4j,
      dev.toolrack.mcp,
      dev.toolrack.mcptarget,
      dev.toolrack.providers,
      dev.toolrack.springai;
  exports dev.toolrack.share to
      dev.toolrack.mcp,
      dev.toolrack.server;
  exports dev.toolrack.text to
      dev.toolrack.mcptarget,
      dev.toolrack.rackfile,
      dev.toolrack.server;
}
