/** Python tools, run in a pool of child JVMs. */
module dev.toolrack.python {
  requires transitive dev.toolrack.js;
  requires org.graalvm.polyglot;

  exports dev.toolrack.python;
}
