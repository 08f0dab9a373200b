package dev.toolrack.mcptarget;

import static dev.toolrack.mcptarget.ScriptedServer.tool;
import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class McpServersManualTest {
  private final ScriptedServer upstream = new ScriptedServer();

  @AfterEach
  void stop() {
    upstream.close();
  }

  @Test
  void addsAServerAndRefreshesIt() {
    String url = upstream.url();
    String key = "k-7fh29dk3hs";

    HttpTarget http = HttpTarget.create();
    McpTarget mcp = McpTarget.create(http);
    Toolrack rack = Toolrack.builder().target(http).target(mcp).build();

    rack.secrets().put("docs_key", key);
    McpServer docs = McpServer.url("Docs", url).withHeader("X-API-Key", "{{secret:docs_key}}");
    mcp.load(rack, docs).accept();

    try (rack) {
      assertThat(rack.view().call("work", "{}").text()).isEqualTo("done");
      assertThat(upstream.got("tools/call").get(0).header("X-API-Key")).isEqualTo(key);
      upstream.tools = "[" + tool("work", "'description':'Searches.'") + "]";
      Predicate<List<String>> reviewer =
          List.of("~ work: description was \"\", and is \"Searches.\"")::equals;

      McpListing listing = mcp.refresh(rack, "docs");
      if (reviewer.test(listing.changes())) {
        listing.accept();
      }

      assertThat(rack.tools().get("work").orElseThrow().description()).isEqualTo("Searches.");
    }
  }

  @Test
  @Tag("slow")
  void addsACommand() {
    List<String> command = Programs.node("server-everything", "stdio");
    McpTarget mcp = McpTarget.create(HttpTarget.create());
    try (Toolrack rack = Toolrack.builder().target(mcp).build()) {
      rack.secrets().put("notes_token", "t-83hd6sk29f");

      McpServer notes =
          McpServer.command("Notes", command)
              .withEnv("PATH", System.getenv("PATH"))
              .withEnv("NOTES_TOKEN", "{{secret:notes_token}}");
      mcp.allow(notes);
      mcp.load(rack, notes).accept();

      assertThat(rack.view().call("get-env", "{}").json().orElseThrow().fieldNames())
          .toIterable()
          .containsExactlyInAnyOrder("PATH", "NOTES_TOKEN");
    }
  }
}
