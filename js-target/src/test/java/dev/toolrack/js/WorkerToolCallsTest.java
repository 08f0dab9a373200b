package dev.toolrack.js;

class WorkerToolCallsTest extends ToolCallsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder();
  }
}
