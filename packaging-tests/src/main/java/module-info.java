/** A host that requires only what a user's would. */
module dev.toolrack.packaging {
  requires dev.toolrack.js;
}
