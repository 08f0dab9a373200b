/** Runs tools that are HTTP request templates, and makes them from OpenAPI documents. */
@SuppressWarnings("module") // The rack file's module is built after this one.
module dev.toolrack.http {
  requires transitive dev.toolrack;
  requires transitive java.net.http;
  requires java.xml;
  requires org.yaml.snakeyaml;

  exports dev.toolrack.http;
  exports dev.toolrack.openapi;
  exports dev.toolrack.yaml to
      dev.toolrack.rackfile;
}
