package dev.toolrack.server;

import dev.toolrack.InputSchema;
import dev.toolrack.Mode;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.mcp.McpStdio;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** A rack whose calls wait for a person, for {@code elicit.mjs}. */
final class ElicitationDesk implements AutoCloseable {
  final Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build();
  private final List<String> runs = new CopyOnWriteArrayList<>();
  private final AtomicBoolean signedIn = new AtomicBoolean();

  ElicitationDesk() {
    add(Tool.builder("refund").requireApproval(true), this::run);
    add(Tool.builder("note"), this::run);
    add(
        Tool.builder("calendar").sideEffect(SideEffect.READ_ONLY),
        call ->
            signedIn.getAndSet(false)
                ? run(call)
                : ToolResult.error(Verdict.PENDING, "Sign in at https://id.example/start")
                    .withMetadata("signInUrl", "https://id.example/start"));
    add(Tool.builder("sign_in"), call -> ToolResult.of(signedIn.getAndSet(true)));
    add(
        Tool.builder("take_runs"),
        call -> {
          String all = String.join(" ", runs);
          runs.clear();
          return ToolResult.text("[" + all + "]");
        });
    add(
        Tool.builder("set_mode"),
        call -> {
          Mode mode = Mode.valueOf(call.arguments().path("text").asText());
          rack.toolsets().configure("support", toolset -> toolset.mode(mode));
          return ToolResult.text("set");
        });
    String code =
        "await tools.note({text: 'first'}); await tools.refund({text: args.text}); await tools.note({text: 'last'});";
    rack.tools()
        .register(
            withText(Tool.builder("settle"))
                .target("javascript", Map.of("tools", List.of("note", "refund"), "code", code))
                .build());
    rack.toolsets().add("support", "settle");
    rack.toolsets()
        .configure(
            "support", toolset -> toolset.askCaller(true).pin("take_runs", "set_mode", "sign_in"));
  }

  private static Tool.Builder withText(Tool.Builder tool) {
    return tool.description("For tests.")
        .inputSchema(
            InputSchema.fromJson(
                Raw.json("{'type':'object','properties':{'text':{'type':'string'}}}")));
  }

  private void add(Tool.Builder builder, ToolHandler handler) {
    Tool tool = withText(builder).build();
    rack.tools().register(tool, handler);
    rack.toolsets().add("support", tool.name());
  }

  private ToolResult run(ToolCall call) {
    runs.add(call.tool().name() + ":" + call.arguments().path("text").asText());
    return ToolResult.text(call.tool().name() + " done");
  }

  public static void main(String[] arguments) {
    try (ElicitationDesk desk = new ElicitationDesk()) {
      McpStdio.serve(desk.rack.view("support"));
    }
  }

  @Override
  public void close() {
    rack.close();
  }
}
