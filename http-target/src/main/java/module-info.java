/** Runs tools that are HTTP request templates. */
module dev.toolrack.http {
  requires transitive dev.toolrack;
  requires java.net.http;

  exports dev.toolrack.http;
}
