/** Keeps a rack's tools, connectors and toolsets in one YAML file. */
module dev.toolrack.rackfile {
  requires transitive dev.toolrack.http;
  requires static dev.toolrack.js;
  requires static dev.toolrack.mcptarget;

  exports dev.toolrack.rackfile;
}
