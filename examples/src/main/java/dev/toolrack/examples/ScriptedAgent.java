package dev.toolrack.examples;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/**
 * Plays a model that is told to comment on the oldest issue of acme/shop. It is an MCP client,
 * knows no tool of the API in advance, and counts the bytes of everything that it is given to read.
 */
final class ScriptedAgent implements AutoCloseable {
  private static final String NEXT_PAGE = "More results: call again with ";
  private static final int MAX_PAGES = 20;

  private final McpSyncClient client;
  private final List<String> tools;
  private final int listBytes;
  private int bytes;

  ScriptedAgent(URI server, String path) {
    client =
        McpClient.sync(
                HttpClientStreamableHttpTransport.builder(server.toString()).endpoint(path).build())
            .requestTimeout(Duration.ofMinutes(2))
            .build();
    client.initialize();
    McpSchema.ListToolsResult list = read(client.listTools());
    tools = list.tools().stream().map(McpSchema.Tool::name).toList();
    listBytes = bytes;
  }

  int listBytes() {
    return listBytes;
  }

  int bytes() {
    return bytes;
  }

  void commentOnTheOldestIssue() {
    String list = find("list the issues of a repository", "List repository issues");
    String comment = find("comment on an issue", "Create an issue comment");
    if (tools.contains("run_code")) {
      withCode(list, comment);
    } else {
      callByCall(list, comment);
    }
  }

  /** Searches in everyday words, and picks a result by its description as a model would. */
  private String find(String query, String wanted) {
    return Json.parse(call("search_tools", Map.of("query", query)).get(0))
        .path("tools")
        .valueStream()
        .filter(tool -> tool.path("description").asText().startsWith(wanted))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("the search missed: " + wanted))
        .path("name")
        .asText();
  }

  private void withCode(String list, String comment) {
    String code =
        """
        const repo = {owner: 'acme', repo: 'shop'};
        let oldest;
        for await (const page of tools.LIST.pages(repo))
          for (const issue of page) if (!oldest || issue.created_at < oldest.created_at) oldest = issue;
        await tools.COMMENT({...repo, issue_number: oldest.number, body: 'Is this still a problem?'});
        return oldest.number;""";
    call("run_code", Map.of("code", code.replace("LIST", list).replace("COMMENT", comment)));
  }

  private void callByCall(String list, String comment) {
    List<JsonNode> issues = new ArrayList<>();
    Object arguments = Map.of("owner", "acme", "repo", "shop");
    for (int page = 0; page < MAX_PAGES; page++) {
      List<String> parts =
          call(
              "call_read_tool",
              Map.of(
                  "name", list, "arguments", arguments, "fields", List.of("number", "created_at")));
      Json.parse(parts.get(0)).forEach(issues::add);
      String note = parts.get(parts.size() - 1);
      if (!note.startsWith(NEXT_PAGE)) {
        break;
      }
      arguments = Json.parse(note.substring(NEXT_PAGE.length()));
    }
    JsonNode oldest =
        Collections.min(issues, Comparator.comparing(issue -> issue.path("created_at").asText()));
    arguments =
        Map.of(
            "owner",
            "acme",
            "repo",
            "shop",
            "issue_number",
            oldest.path("number").asInt(),
            "body",
            "Is this still a problem?");
    call(
        "call_write_tool",
        Map.of("name", comment, "arguments", arguments, "fields", List.of("id")));
  }

  private List<String> call(String tool, Map<String, Object> arguments) {
    McpSchema.CallToolResult result =
        read(client.callTool(McpSchema.CallToolRequest.builder(tool).arguments(arguments).build()));
    List<String> parts =
        result.content().stream().map(part -> ((McpSchema.TextContent) part).text()).toList();
    if (Boolean.TRUE.equals(result.isError())) {
      throw new IllegalStateException(tool + " failed: " + parts);
    }
    return parts;
  }

  private <T> T read(T answer) {
    bytes += Json.write(answer).getBytes(UTF_8).length;
    return answer;
  }

  @Override
  public void close() {
    client.closeGracefully();
  }
}
