package dev.toolrack.mcptarget;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Caller;
import dev.toolrack.Content;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Toolset;
import dev.toolrack.Verdict;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No test calls the reference server's tool that fetches a URL. */
@Tag("slow")
class RealServersTest extends TargetFixture {
  private final String mark = UUID.randomUUID().toString();
  private Process listening;

  @AfterEach
  void stopServer() throws InterruptedException {
    if (listening != null) {
      listening.destroyForcibly().waitFor();
    }
  }

  private List<String> command(String kind, boolean overHttp) {
    return kind.equals("everything")
        ? Programs.node("server-everything", overHttp ? "streamableHttp" : "stdio", mark)
        : Programs.java(JavaServers.class, kind, mark);
  }

  private void listen(String kind, int port) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command(kind, true))
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD);
    builder
        .environment()
        .putAll(Map.of("PORT", String.valueOf(port), "CLASSPATH", Programs.CLASS_PATH));
    listening = builder.start();
    Programs.await(
        "the server to listen",
        () -> {
          assertThat(listening.isAlive()).isTrue();
          try (Socket probe = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return probe.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  @ParameterizedTest
  @CsvSource({
    "everything,false",
    "everything,true",
    "sdk,false",
    "sdk,true",
    "toolrack,false",
    "toolrack,true"
  })
  void worksBehindGuardsAndSurvivesBeingKilled(String kind, boolean overHttp) throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    if (overHttp) {
      listen(kind, port);
      add(McpServer.url("Real", "http://127.0.0.1:" + port + "/mcp"));
    } else {
      add(
          McpServer.command("Real", command(kind, false))
              .withEnv("CLASSPATH", Programs.CLASS_PATH));
    }
    rack.toolsets()
        .put(
            Toolset.builder("guarded")
                .add(JavaServers.SUM, JavaServers.LONG)
                .override(
                    JavaServers.SUM,
                    ToolOverride.builder().fixedArgument("b", 40).requireApproval(true).build())
                .build());
    ToolView view = rack.view("guarded").as(Caller.of("ann"));
    assertEnds(approved(view, 2), Verdict.OK, "The sum of 2 and 40 is 42.");

    List<ProcessHandle> first = Programs.marked(mark);
    assertThat(first).hasSize(1);
    ToolResult killed =
        view.withProgress(progress -> first.get(0).destroyForcibly())
            .call(JavaServers.LONG, Map.of("duration", 20, "steps", 100));
    assertEnds(killed, Verdict.UPSTREAM_ERROR, "before its answer", "The write may have happened");

    if (overHttp) {
      listening.waitFor();
      listen(kind, port);
    }
    assertEnds(approved(view, 3), Verdict.OK, "The sum of 3 and 40 is 43.");
    assertThat(mcp.refresh(rack, "real").changes()).isEmpty();
    rack.close();
    assertThat(Programs.marked(mark)).hasSize(overHttp ? 1 : 0);
  }

  private ToolResult approved(ToolView view, int a) {
    String id = view.call(JavaServers.SUM, Map.of("a", a)).approvalId().orElseThrow();
    rack.approvals().approve(id, "boss");
    return rack.approvals().resume(id);
  }

  @Test
  void theReferenceServersContentPassesThrough() {
    McpServer server =
        McpServer.command("Real", command("everything", false)).withEnv("ONLY", "this");
    McpListing listing = mcp.allow(server).load(rack, server);
    listing.accept();
    assertThat(listing.skipped()).containsOnlyKeys("simulate-research-query");
    ToolView view = rack.view();
    assertThat(view.call("get-env", "{}").json()).contains(json("{'ONLY':'this'}"));
    assertThat(view.call("get-tiny-image", "{}").content())
        .extracting(Content::mediaType)
        .contains("image/png");
    assertThat(
            view.call("get-structured-content", Map.of("location", "Chicago"))
                .json()
                .orElseThrow()
                .has("temperature"))
        .isTrue();
    assertThat(view.call("get-resource-reference", Map.of("resourceType", "Blob")).content())
        .anyMatch(part -> part.uri().isPresent() && part.kind() == Content.Kind.BYTES);
    assertEnds(view.call("get-resource-links", "{}"), Verdict.OK, "resource_link");
  }
}
