package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Approvals;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.js.JavaScriptTarget;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class WaitingScriptTest {
  private final List<Integer> paid = new CopyOnWriteArrayList<>();

  @AutoClose
  final Toolrack rack =
      Toolrack.builder().target(JavaScriptTarget.builder().inProcess().build()).build();

  @Test
  void aScriptThatHasWrittenIsNotAdvisedToRunAgain() {
    rack.tools()
        .register(
            Tool.builder("pay")
                .requireApproval(true)
                .inputSchema(
                    InputSchema.fromJson(
                        "{\"type\":\"object\",\"properties\":{\"euros\":{\"type\":\"integer\"}}}"))
                .build(),
            call -> ToolResult.of(paid.add(call.arguments().path("euros").asInt())));
    rack.tools()
        .register(
            Tool.builder("settle")
                .target(
                    "javascript",
                    Map.of(
                        "tools",
                        List.of("pay"),
                        "code",
                        "for (const euros of [1, 2]) await tools.pay({euros});"))
                .build());
    ToolView view = rack.tenant("acme").view();
    Approvals approvals = rack.tenant("acme").approvals();

    ToolResult first = view.call("settle", "{}");
    assertThat(first.text()).contains("make the same call again");
    assertThat(rack.tenants().list())
        .as("a tenant with only a waiting call")
        .containsExactly("acme");
    approvals.approve(first.approvalId().orElseThrow(), "maria");

    ToolResult second = view.call("settle", "{}");
    assertThat(second.text())
        .doesNotContain("same call again")
        .contains("Do not run the script again", "Waits: pay {\"euros\":2}");
    approvals.approve(second.approvalId().orElseThrow(), "maria");
    assertThat(view.call("pay", "{\"euros\":2}").verdict()).isEqualTo(Verdict.OK);
    assertThat(paid).containsExactly(1, 2);
  }
}
