package dev.toolrack.js;

class InProcessToolCallsTest extends ToolCallsContract {
  @Override
  JavaScriptTarget.Builder target() {
    return JavaScriptTarget.builder().inProcess();
  }
}
