package dev.toolrack.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.InputSchema;
import dev.toolrack.Progress;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.mcp.McpStdio;
import dev.toolrack.mcptarget.McpTarget;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** The rack that clients are tested on. Tools report on it, so it also works as a child process. */
final class Shop implements AutoCloseable {
  final JavaScriptTarget scripts = JavaScriptTarget.create();
  final McpTarget mcp = McpTarget.create(HttpTarget.create());
  final Toolrack rack =
      Toolrack.builder().target(mcp).target(HttpTarget.create()).target(scripts).build();
  final Semaphore started = new Semaphore(0);
  final Semaphore interrupted = new Semaphore(0);
  final CountDownLatch release = new CountDownLatch(1);

  Shop() {
    InputSchema order =
        InputSchema.fromJson(
            Raw.json(
                "{'type':'object','properties':{'id':{'type':'string','x-mcp-header':'Order'}},'required':['id']}"));
    InputSchema status =
        InputSchema.fromJson(
            Raw.json(
                "{'type':'object','properties':{'status':{'type':'string'}},'required':['status']}"));
    add(
        Tool.builder("lookup_order").inputSchema(order).outputSchema(status),
        call -> {
          call.progress(Progress.of(1, 2));
          return ToolResult.of(Map.of("status", call.arguments().get("id").asText() + " shipped"));
        });
    add(Tool.builder("wait").sideEffect(SideEffect.READ_ONLY), call -> block());
    add(Tool.builder("slow_write"), call -> block());
    add(
        Tool.builder("await_started"),
        call -> ToolResult.of(started.tryAcquire(30, TimeUnit.SECONDS)));
    add(
        Tool.builder("await_interrupted"),
        call -> ToolResult.of(interrupted.tryAcquire(30, TimeUnit.SECONDS)));
    add(
        Tool.builder("rename"),
        call -> {
          rename("find_order");
          return ToolResult.text("renamed");
        });
    add(
        Tool.builder("whoami"),
        call -> ToolResult.text(call.caller().id() + " on " + Thread.currentThread().getName()));
  }

  void add(Tool.Builder builder, ToolHandler handler) {
    Tool tool = builder.description("For tests.").build();
    rack.tools().register(tool, handler);
    rack.toolsets().add("support", tool.name());
  }

  void rename(String name) {
    rack.toolsets().override("support", "lookup_order", ToolOverride.builder().name(name).build());
  }

  private ToolResult block() throws InterruptedException {
    started.release();
    try {
      release.await();
    } catch (InterruptedException e) {
      interrupted.release();
      throw e;
    }
    return ToolResult.text("released");
  }

  static void await(Semaphore event) throws InterruptedException {
    assertThat(event.tryAcquire(60, TimeUnit.SECONDS)).isTrue();
  }

  static void eventually(Callable<Boolean> condition) throws Exception {
    long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(60);
    while (!condition.call()) {
      assertThat(end - System.nanoTime()).as("time left for the condition").isPositive();
      Thread.sleep(20);
    }
  }

  /** Returns the command that runs {@link #main}. */
  static List<String> command() {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-cp",
        System.getProperty("java.class.path"),
        Shop.class.getName());
  }

  public static void main(String[] arguments) {
    try (Shop shop = new Shop()) {
      shop.add(
          Tool.builder("noisy"),
          call -> {
            System.out.println("a stray line");
            return ToolResult.text("printed");
          });
      McpStdio.serve(shop.rack.view("support"));
    }
  }

  @Override
  public void close() {
    release.countDown();
    rack.close();
  }
}
