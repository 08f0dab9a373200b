package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Content;
import dev.toolrack.InputSchema;
import dev.toolrack.Progress;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolOverride;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.mcp.McpSettings;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the whole official suite, and accepts only the failures that docs/mcp.md accounts for. */
@Tag("slow")
class ConformanceTest {
  /** Scenarios for what a tools-only server does not offer. */
  private static final Pattern LEFT_OUT =
      Pattern.compile(
          "(resources|prompts|completion|logging|elicitation|input-required-result|tasks|sep-2164|sep-2640)-.*"
              + "|tools-call-(with-logging|sampling|elicitation)|server-sse-polling");

  /** Checks that need prompts, resources, or a tool which asks something of the client. */
  private static final Set<String> CHECKS_LEFT_OUT =
      Set.of(
          "sep-2575-server-rejects-undeclared-capability",
          "sep-2575-missing-capability-http-400",
          "sep-2575-http-server-no-independent-requests-on-stream",
          "sep-2549-prompts-list-caching-hints",
          "sep-2549-resources-list-caching-hints",
          "sep-2549-resources-templates-list-caching-hints");

  private static final Set<String> WANT_THE_SCHEMA_AS_WRITTEN =
      Set.of(
          "sep-2106-composition-keywords-preserved",
          "sep-2106-conditional-keywords-preserved",
          "sep-2106-anchor-keyword-preserved");

  @ParameterizedTest
  @CsvSource({
    "STANDALONE,2026-07-28,15,true", "STANDALONE,2025-11-25,14,true",
        "STANDALONE,2025-06-18,11,true", "STANDALONE,2025-03-26,1,true",
    "TOMCAT,2026-07-28,15,true", "TOMCAT,2025-11-25,14,true", "JETTY,2026-07-28,15,false",
        "JETTY,2025-11-25,14,true"
  })
  void everyScenarioForAToolsOnlyServerPasses(
      Host host, String revision, int scenarios, boolean portable, @TempDir Path results)
      throws Exception {
    Node.require();
    McpSettings settings = McpSettings.builder().portableSchemas(portable).build();
    Node.Outcome outcome;
    try (Toolrack rack = fixtures();
        Host.Running server = host.start(rack, settings)) {
      outcome =
          Node.run(
              List.of(
                  Node.FOLDER
                      .resolve("node_modules/@modelcontextprotocol/conformance/dist/index.js")
                      .toString(),
                  "server",
                  "--url",
                  server.uri().toString(),
                  "--suite",
                  "all",
                  "--spec-version",
                  revision,
                  "-o",
                  results.toString()));
    }
    Set<String> ran = new TreeSet<>();
    List<String> faults = new ArrayList<>();
    try (Stream<Path> folders = Files.list(results)) {
      for (Path folder : folders.toList()) {
        String scenario =
            folder.getFileName().toString().replaceAll("^server-|-\\d{4}-\\d\\d-\\d\\dT.*$", "");
        if (!LEFT_OUT.matcher(scenario).matches()) {
          ran.add(scenario);
          JsonNode checks = Json.parse(Files.readString(folder.resolve("checks.json")));
          assertThat(checks.findValuesAsText("status")).as(scenario).contains("SUCCESS");
          for (JsonNode check : checks) {
            if (check.path("status").asText().matches("FAILURE|WARNING")
                && !CHECKS_LEFT_OUT.contains(check.path("id").asText())
                && !(portable && WANT_THE_SCHEMA_AS_WRITTEN.contains(check.path("id").asText()))) {
              faults.add(
                  scenario
                      + ", "
                      + check.path("id").asText()
                      + ": "
                      + check.path("status").asText()
                      + " "
                      + check.path("errorMessage").asText());
            }
          }
        }
      }
    }
    assertThat(faults).isEmpty();
    assertThat(ran).as("the suite ended with status %d", outcome.status()).hasSize(scenarios);
  }

  /** Returns the tools that the scenarios ask a server to have. */
  private static Toolrack fixtures() {
    Toolrack rack = Toolrack.builder().build();
    Content image = Content.bytes(new byte[] {(byte) 0x89, 'P', 'N', 'G'}, "image/png");
    Content resource = Content.text("A resource.").withUri(URI.create("test://embedded-resource"));
    Map<String, ToolHandler> handlers =
        Map.of(
            "test_simple_text", call -> ToolResult.text("Text."),
            "test_image_content", call -> ToolResult.of(image),
            "test_audio_content", call -> ToolResult.bytes("RIFF".getBytes(UTF_8), "audio/wav"),
            "test_embedded_resource", call -> ToolResult.of(resource),
            "test_multiple_content_types",
                call -> ToolResult.parts(List.of(Content.text("Three parts."), image, resource)),
            "test_error_handling", call -> ToolResult.error(Verdict.FAILED, "It failed."),
            "test_logging_tool",
                call -> {
                  call.diagnostic("For the author only.");
                  return ToolResult.text("Logged.");
                },
            "test_tool_with_progress",
                call -> {
                  for (int done = 0; done <= 100; done += 50) {
                    call.progress(Progress.of(done, 100));
                    Thread.sleep(50);
                  }
                  return ToolResult.text("Done.");
                },
            "test_trigger_tool_change",
                call -> {
                  rack.toolsets()
                      .override(
                          "support",
                          "test_simple_text",
                          ToolOverride.builder()
                              .description("Changed by " + call.executionId())
                              .build());
                  return ToolResult.text("Changed.");
                });
    handlers.forEach((name, handler) -> add(rack, name, "{'type':'object'}", handler));
    add(
        rack,
        "test_mirrored_header",
        "{'type':'object','properties':{'region':{'type':'string','x-mcp-header':'Region'}}}",
        call -> ToolResult.text("Routed."));
    add(
        rack,
        "json_schema_2020_12_tool",
        """
        {'$schema':'https://json-schema.org/draft/2020-12/schema','type':'object','additionalProperties':false,
         '$defs':{'address':{'$anchor':'addressDef','type':'object','properties':{'city':{'type':'string'}}}},
         'properties':{'address':{'$ref':'#/$defs/address'},'phone':{'type':'string'},'email':{'type':'string'}},
         'allOf':[{'anyOf':[{'required':['phone']},{'required':['email']}]}],
         'if':{'required':['address']},'then':{'required':['phone']},'else':{'required':['email']}}
        """,
        call -> ToolResult.text("Valid."));
    return rack;
  }

  private static void add(Toolrack rack, String name, String schema, ToolHandler handler) {
    rack.tools()
        .register(
            Tool.builder(name)
                .description("A fixture.")
                .inputSchema(InputSchema.fromJson(Raw.json(schema)))
                .build(),
            handler);
    rack.toolsets().add("support", name);
  }
}
