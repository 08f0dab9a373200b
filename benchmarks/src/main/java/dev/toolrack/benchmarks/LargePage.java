package dev.toolrack.benchmarks;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.js.JavaScriptTarget;
import dev.toolrack.json.Json;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** What a page of issues costs, as an HTTP tool's answer and as a script's argument. */
final class LargePage {
  private static final int ISSUES = 30;
  private static final int SECRETS = 100;
  private static final String BODY =
      "### Steps\r\n\r\n1. Set `retries` to 3 & open C:\\Users\\ann\\report.txt\r\n2. See 100% CPU at https://example.org/a%20b?x=1+2"
          + "\r\n\r\nIt says \"not found\", though the file exists and was readable in the last version. ";

  /** 224 KB in the shape of GitHub's issues: nested users, many URLs, and Markdown with escapes. */
  static final String JSON = page();

  private LargePage() {}

  private static String page() {
    ArrayNode issues = JsonNodeFactory.instance.arrayNode();
    for (int n = 1; n <= ISSUES; n++) {
      ObjectNode issue =
          issues.addObject().put("id", 2_400_000_000L + n).put("number", n).put("comments", n % 7);
      issue
          .put("title", "Export fails for report " + n)
          .put("state", "open")
          .put("locked", false)
          .putNull("closed_at");
      issue
          .put("created_at", "2026-03-01T09:30:00Z")
          .put("node_id", "I_kwDOAbCdEf6P" + Integer.toHexString(n * 7919));
      addLinks(issue, "repos/acme/shop/issues/" + n);
      for (String role : List.of("user", "assignee", "closed_by")) {
        addLinks(
            issue
                .putObject(role)
                .put("login", role + n)
                .put("id", 5000 + n)
                .put("site_admin", false),
            "users/" + role + n);
      }
      ArrayNode labels = issue.putArray("labels");
      List.of("bug", "export", "needs triage")
          .forEach(
              name ->
                  labels.addObject().put("name", name).put("color", "d73a4a").put("default", true));
      issue.put("body", BODY.repeat(18) + "Logs follow. ".repeat(7));
    }
    return Json.write(issues);
  }

  private static void addLinks(ObjectNode owner, String path) {
    for (String link :
        "html avatar events followers following gists labels repos starred subscriptions timeline"
            .split(" ", -1)) {
      owner.put(link + "_url", "https://api.example.org/" + path + "/" + link);
    }
  }

  static void overHttp(Report report) throws Exception {
    try (McpProcess api = McpProcess.java(McpServers.Kind.API);
        Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      Random random = new Random(1);
      String key = "";
      for (int i = 0; i < SECRETS; i++) {
        byte[] bytes = new byte[18 + random.nextInt(16)];
        random.nextBytes(bytes);
        key =
            List.of("", "sk-", "ghp_").get(i % 3)
                + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
        rack.secrets().put(i == SECRETS - 1 ? "key" : "other" + i, key);
      }
      URI url = URI.create("http://127.0.0.1:" + api.port() + "/issues");
      rack.tools()
          .register(
              Tool.builder("issues")
                  .target(
                      "http",
                      Map.of(
                          "url",
                          url.toString(),
                          "headers",
                          Map.of("Authorization", "Bearer {{secret:key}}")))
                  .build());
      ToolView view = rack.view();
      HttpClient client = HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
      HttpRequest request =
          HttpRequest.newBuilder(url)
              .header("Authorization", "Bearer " + key)
              .timeout(Duration.ofSeconds(30))
              .build();
      report.figure("the page", JSON.length() / 1e3, "KB");
      TakingTurns times =
          TakingTurns.measure(
              8000,
              2000,
              () -> view.call("issues", "{}").text().equals(JSON),
              () -> client.send(request, HttpResponse.BodyHandlers.ofString()).body().equals(JSON));
      report.atMost(
          "http_large_vs_bare_client", times.ratio(report, "an HTTP tool", "the bare client"), 1.4);
    }
  }

  static void inAScript(Report report) throws Exception {
    String arguments = "{\"issues\":" + JSON + "}";
    String sum = Integer.toString(IntStream.rangeClosed(1, ISSUES).map(n -> n % 7).sum());
    try (Toolrack rack = Toolrack.builder().target(JavaScriptTarget.create()).build()) {
      InputSchema schema =
          InputSchema.fromJson(
              "{\"type\":\"object\",\"properties\":{\"issues\":{\"type\":\"array\"}}}");
      rack.tools()
          .register(
              Tool.builder("sum")
                  .inputSchema(schema)
                  .target(
                      "javascript",
                      Map.of(
                          "code",
                          "return args.issues.reduce((sum, issue) => sum + issue.comments, 0);"))
                  .build());
      ToolView view = rack.view();
      ObjectMapper mapper = new ObjectMapper();
      TakingTurns times =
          TakingTurns.measure(
              4000,
              1000,
              () -> view.call("sum", arguments).text().equals(sum),
              () -> mapper.readTree(JSON).size() == ISSUES);
      report.atMost(
          "script_page_vs_parse",
          times.ratio(report, "a script that sums the page", "Jackson's parse of it"),
          4);
    }
  }
}
