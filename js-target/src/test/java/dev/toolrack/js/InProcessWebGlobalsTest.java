package dev.toolrack.js;

import org.junit.jupiter.api.Tag;

@Tag("slow")
class InProcessWebGlobalsTest extends WebGlobalsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder().inProcess();
  }
}
