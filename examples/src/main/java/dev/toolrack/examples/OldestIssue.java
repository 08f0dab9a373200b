package dev.toolrack.examples;

import dev.toolrack.Mode;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.openapi.OpenApiImporter;
import dev.toolrack.server.ToolrackServer;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/** Serves a large API over MCP in search or code mode, and has an agent do a job with it. */
public final class OldestIssue {
  private OldestIssue() {}

  /**
   * What the job took.
   *
   * @param listBytes the size of {@code tools/list}
   * @param bytes all that the agent read, that list included
   */
  public record Cost(int tools, int listBytes, int bytes) {}

  /** Takes the path of GitHub's OpenAPI document, or else uses a small one in its shape. */
  public static void main(String[] args) throws IOException {
    Path document = Path.of(args.length > 0 ? args[0] : "examples/apis/issues.yaml");
    for (Mode mode : List.of(Mode.SEARCH, Mode.CODE)) {
      System.out.println(mode + ": " + run(document, mode));
    }
  }

  /**
   * Does the job against a stand-in for GitHub, and fails unless the right issue got the comment.
   */
  public static Cost run(Path document, Mode mode) throws IOException {
    try (IssuesApi api = new IssuesApi();
        Toolrack rack =
            Toolrack.builder()
                .target(HttpTarget.create())
                .target(JavaScriptTarget.create())
                .build()) {
      OpenApiImporter importer = OpenApiImporter.named("GitHub").baseUrl(URI.create(api.url()));

      rack.connectors().register(importer.read(document).connector());
      rack.toolsets().addConnector("github", "github");
      rack.toolsets().configure("github", set -> set.mode(mode)); // Mode.SEARCH or Mode.CODE

      try (ToolrackServer server =
              ToolrackServer.builder(rack).port(0).withoutAuthentication().start();
          ScriptedAgent agent = new ScriptedAgent(server.uri(), "/mcp/github")) {
        agent.commentOnTheOldestIssue();
        if (!api.comments()
            .equals(List.of("/repos/acme/shop/issues/" + IssuesApi.OLDEST + "/comments"))) {
          throw new IllegalStateException("the agent commented on " + api.comments());
        }
        return new Cost(rack.tools().list().size(), agent.listBytes(), agent.bytes());
      }
    }
  }
}
