package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.http.WireServer;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.URI;
import java.util.List;

/** A rack and a server, with one imported document between them. */
final class Api implements AutoCloseable {
  final WireServer server = new WireServer();
  final Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build();
  OpenApiImport imported;

  /** Returns a document in YAML's flow style, which is JSON without most of the quotes. */
  static String document(String version, String paths, String rest) {
    return "openapi: "
        + version
        + "\ninfo: {title: T, version: '1'}\npaths: {"
        + paths
        + "}\n"
        + rest;
  }

  static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  OpenApiImporter importer() {
    return OpenApiImporter.named("Api").baseUrl(URI.create(server.url()));
  }

  Api load(String paths) {
    return load("3.1.0", paths, "");
  }

  Api load(String version, String paths, String rest) {
    return register(importer().readText(document(version, paths, rest)));
  }

  /** Loads one operation with a required body. */
  Api body(String version, String mediaType, String media, String schemas) {
    return load(
        version,
        "/x: {post: {summary: S, requestBody: {required: true, content: {'%s': %s}}}}"
            .formatted(mediaType, media),
        "components: {schemas: {" + schemas + "}}");
  }

  Api jsonBody(String version, String schema, String schemas) {
    return body(version, "application/json", "{schema: " + schema + "}", schemas);
  }

  /** Registers the tools as they come back from JSON, which is how a store gives them back. */
  Api register(OpenApiImport result) {
    imported = result;
    Connector connector = result.connector();
    List<Tool> copies =
        connector.tools().stream().map(tool -> Tool.fromJson(tool.toJson())).toList();
    assertThat(copies).isEqualTo(connector.tools());
    rack.connectors().register(Connector.of(connector.slug(), connector.name(), copies));
    return this;
  }

  Tool tool() {
    assertThat(imported.skipped()).isEmpty();
    assertThat(imported.connector().tools()).hasSize(1);
    return imported.connector().tools().get(0);
  }

  List<String> names() {
    return imported.connector().tools().stream().map(Tool::name).toList();
  }

  List<String> notes() {
    return imported.notes().stream().map(Remark::reason).toList();
  }

  JsonNode schema() {
    return Json.parse(tool().inputSchema().toJson());
  }

  ToolResult call(String singleQuotedArguments) {
    return rack.view().call(tool().name(), json(singleQuotedArguments));
  }

  Received sent(String singleQuotedArguments) {
    return sent(call(singleQuotedArguments));
  }

  Received sent(ToolResult result) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.OK);
    List<Received> requests = server.take();
    assertThat(requests).hasSize(1);
    return requests.get(0);
  }

  void assertSentWhole(String singleQuotedArguments) {
    assertThat(Json.parse(sent(singleQuotedArguments).body()))
        .isEqualTo(json(singleQuotedArguments));
  }

  void assertRefused(String singleQuotedArguments, String... mentions) {
    ToolResult result = call(singleQuotedArguments);
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(result.text()).contains(mentions);
    assertThat(server.take()).isEmpty();
  }

  @Override
  public void close() throws IOException {
    rack.close();
    server.close();
  }
}
