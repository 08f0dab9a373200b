package dev.toolrack.js;

import org.junit.jupiter.api.Tag;

@Tag("slow")
class WorkerWebGlobalsTest extends WebGlobalsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder();
  }
}
