package dev.toolrack;

import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers with the configured reply and the arguments that it was given. */
final class EchoTarget implements Target {
  final AtomicInteger binds = new AtomicInteger();
  final AtomicInteger closes = new AtomicInteger();

  @Override
  public String type() {
    return "echo";
  }

  @Override
  public ToolHandler bind(Tool tool) {
    String reply = Configuration.of(tool).allowOnly("reply").string("reply");
    binds.incrementAndGet();
    return call -> ToolResult.of(Map.of("reply", reply, "arguments", call.arguments()));
  }

  @Override
  public void close() {
    closes.incrementAndGet();
  }
}
