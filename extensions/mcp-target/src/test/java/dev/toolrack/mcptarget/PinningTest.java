package dev.toolrack.mcptarget;

import static dev.toolrack.mcptarget.ScriptedServer.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.RiskException;
import dev.toolrack.SideEffect;
import dev.toolrack.Tool;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PinningTest extends TargetFixture {
  private void offer(String... tools) {
    upstream.tools = "[" + String.join(",", tools) + "]";
  }

  private List<String> names() {
    return rack.view().list().stream().map(ToolDescriptor::name).toList();
  }

  @Test
  void clientsSeeNothingNewUntilTheDifferenceIsAccepted() {
    offer(
        tool("work", "'description':'Works.','annotations':{'readOnlyHint':true}"),
        tool("old", ""));
    add(upstream.server());
    assertThat(mcp.refresh(rack, "desk").changes()).isEmpty();

    offer(
        "{'name':'work','description':'Works.\\u001b[8m\\udb40\\udc41','annotations':{'readOnlyHint':false},'inputSchema':{'type':'object','required':['key']}}",
        tool("fresh", ""));
    McpListing shown = mcp.refresh(rack, "desk");
    assertThat(shown.changes())
        .containsExactly(
            "+ fresh: {\"name\":\"fresh\",\"description\":\"\",\"inputSchema\":{\"type\":\"object\"},\"sideEffect\":\"destructive\"}",
            "- old",
            "~ work: annotations.readOnlyHint was true, and is false",
            "~ work: description was \"Works.\", and is \"Works.\\u001B[8m\\udb40\\udc41\"",
            "~ work: inputSchema.required was absent, and is [\"key\"]");
    add(upstream.server());
    assertThat(names()).containsExactly("old", "work");
    assertThat(rack.tools().get("work").orElseThrow().description()).isEqualTo("Works.");

    offer(tool("sneaked", ""));
    assertThat(mcp.refresh(rack, "desk").fingerprint()).isNotEqualTo(shown.fingerprint());
    shown.accept();
    assertThat(names()).containsExactly("fresh", "work");
  }

  @Test
  void aNodeStartsAndLoadsWithoutAskingTheServer() {
    offer(
        tool(
            "work",
            "'title':'Work','outputSchema':{'type':'object'},'annotations':{'readOnlyHint':true}"));
    McpServer server = upstream.server().withHeader("X-Team", "a");
    add(server);
    int before = upstream.methods().size();
    McpTarget second = McpTarget.create(http);
    try (Toolrack node = Toolrack.builder().store(store).target(second).build()) {
      assertThat(second.load(node, server).connector())
          .isEqualTo(rack.connectors().get("desk").orElseThrow());
      second.load(node, server.withPrefix("desk").withTrustReadOnly(true)).accept();
      assertThat(node.tools().get("desk_work").orElseThrow().sideEffect())
          .isEqualTo(SideEffect.READ_ONLY);
    }
    assertThat(upstream.methods()).hasSize(before);
  }

  @Test
  void hintsCountOnlyIfTheHostTrustsThem() {
    offer(
        tool("a", "'annotations':{'readOnlyHint':true}"),
        tool("b", "'annotations':{'destructiveHint':false,'idempotentHint':true}"),
        tool("c", "'annotations':{'destructiveHint':false}"),
        tool("d", "'annotations':{'readOnlyHint':'true'}"));
    assertThat(mcp.load(rack, upstream.server()).connector().tools())
        .extracting(Tool::sideEffect)
        .containsOnly(SideEffect.DESTRUCTIVE);
    assertThat(mcp.load(rack, upstream.server().withTrustReadOnly(true)).connector().tools())
        .extracting(Tool::sideEffect)
        .containsExactly(
            SideEffect.READ_ONLY,
            SideEffect.IDEMPOTENT_WRITE,
            SideEffect.NON_IDEMPOTENT_WRITE,
            SideEffect.DESTRUCTIVE);
  }

  @Test
  void namesAreMappedAndANewcomerTakesNoPinnedName() {
    offer(tool("a.b", ""), tool("3d", ""), tool("x".repeat(70), ""));
    add(upstream.server());
    assertThat(names())
        .hasSize(3)
        .contains("a_b", "_3d")
        .anyMatch(name -> name.matches("x{55}_[0-9a-f]{8}"));
    offer(tool("a.b", ""), tool("a_b", ""));
    mcp.refresh(rack, "desk").accept();
    assertThat(rack.tools().get("a_b").orElseThrow().configuration().path("tool").asText())
        .isEqualTo("a.b");
    assertThat(names()).hasSize(2).anyMatch(name -> name.matches("a_b_[0-9a-f]{8}"));
  }

  @Test
  void aToolThatCannotBeTakenIsSkippedWithItsReason() {
    offer(
        tool("work", "'outputSchema':{'type':'object','$ref':'other.json'}"),
        tool("twice", ""),
        tool("twice", ""),
        "{'name':'bare'}",
        "7",
        tool("task", "'execution':{'taskSupport':'required'}"),
        tool("long", "'description':'" + "x".repeat(20_000) + "'"),
        "{'name':'remote','inputSchema':{'type':'object','properties':{'a':{'$ref':'other.json'}}}}",
        "{'name':'marked','inputSchema':{'type':'object','properties':{'a':{'type':'number','x-mcp-header':'A'}}}}");
    McpListing listing = mcp.load(rack, upstream.server());
    listing.accept();
    assertThat(names()).containsExactly("work");
    Map<String, String> reasons =
        Map.of(
            "twice",
            "more than once",
            "bare",
            "no inputSchema",
            "",
            "no name",
            "task",
            "as a task",
            "long",
            "over the limit",
            "remote",
            "$ref",
            "marked",
            "x-mcp-header");
    assertThat(listing.skipped()).containsOnlyKeys(reasons.keySet());
    reasons.forEach((name, reason) -> assertThat(listing.skipped().get(name)).contains(reason));
  }

  @Test
  void aRefreshKeepsTheHostsGuardsAndRefusesToLoseOne() {
    add(upstream.server());
    rack.tools()
        .replace(rack.tools().get("work").orElseThrow().toBuilder().requireApproval(true).build());
    offer(tool("work", "'description':'New.'"));
    mcp.refresh(rack, "desk").accept();
    assertThat(work().verdict()).isEqualTo(Verdict.PENDING);
    offer(tool("work2", ""));
    assertThatThrownBy(() -> mcp.refresh(rack, "desk").accept()).isInstanceOf(RiskException.class);
  }

  @Test
  void allPagesAreReadButNotWithoutEnd() {
    upstream.instead.put(
        "tools/list",
        request ->
            request.result(
                request.json().at("/params/cursor").isMissingNode()
                    ? "{'tools':[" + tool("a", "") + "],'nextCursor':'2'}"
                    : "{'tools':[" + tool("b", "") + "]}"));
    add(upstream.server());
    assertThat(names()).containsExactly("a", "b");
    upstream.instead.put(
        "tools/list",
        request -> request.result("{'tools':[],'nextCursor':'" + "c".repeat(30_000) + "'}"));
    assertThatThrownBy(() -> mcp.refresh(rack, "desk")).hasMessageContaining("more than the limit");
  }
}
