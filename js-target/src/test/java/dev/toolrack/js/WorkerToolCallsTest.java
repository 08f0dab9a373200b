package dev.toolrack.js;

import org.junit.jupiter.api.Tag;

@Tag("slow")
class WorkerToolCallsTest extends ToolCallsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder();
  }
}
