package dev.toolrack.js;

import org.junit.jupiter.api.Tag;

@Tag("slow")
class InProcessToolCallsTest extends ToolCallsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder().inProcess();
  }
}
