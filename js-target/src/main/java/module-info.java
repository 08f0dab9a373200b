/** JavaScript tools, run in a pool of child JVMs. */
@SuppressWarnings("module") // The Python module is built after this one.
module dev.toolrack.js {
  requires transitive dev.toolrack;
  requires org.graalvm.polyglot;

  exports dev.toolrack.js;
  exports dev.toolrack.script;
  exports dev.toolrack.sandbox to
      dev.toolrack.python;
}
