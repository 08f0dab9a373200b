package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Approval;
import dev.toolrack.Approve;
import dev.toolrack.CallListener;
import dev.toolrack.Caller;
import dev.toolrack.Interceptor;
import dev.toolrack.Rate;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ApprovalsManualTest {
  @Test
  void aLargeRefundWaitsForAPerson() {
    List<Approval> inbox = new ArrayList<>();
    Interceptor largeRefunds =
        (call, next) -> {
          if (call.tool().name().equals("refund")
              && call.arguments().path("euros").asDouble() > 100) {
            call.requireApproval("A refund over 100 euros");
          }
          return next.handle(call);
        };
    CallListener notifier =
        new CallListener() {
          @Override
          public void approvalRequested(Approval approval) {
            inbox.add(approval);
          }
        };
    try (Toolrack rack = Toolrack.builder().interceptor(largeRefunds).listener(notifier).build()) {
      rack.tools().register(Tool.builder("refund").build(), call -> ToolResult.text("Refunded."));
      rack.toolsets().add("support", "refund");
      rack.toolsets().configure("support", set -> set.approve(Approve.WRITES));
      ToolView view = rack.view("support").as(Caller.of("ann"));
      String id = view.call("refund", "{\"euros\": 250}").approvalId().orElseThrow();

      // Later, on any node:
      rack.approvals().approve(id, "maria");
      ToolResult result = rack.approvals().resume(id);
      rack.toolsets().configure("support", set -> set.rate(Rate.parse("60/min")));

      assertThat(result.text()).isEqualTo("Refunded.");
      assertThat(inbox).extracting(Approval::reason).containsExactly("A refund over 100 euros");
    }
  }
}
