/** JavaScript tools, run in a pool of child JVMs. */
module dev.toolrack.js {
  requires transitive dev.toolrack;
  requires org.graalvm.polyglot;

  exports dev.toolrack.js;
}
