package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.Verdict;
import dev.toolrack.http.WireServer.Received;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.util.List;

/** A rack and a server, with one current tool between them. */
final class Rig implements AutoCloseable {
  final WireServer server = new WireServer();
  final Toolrack rack;
  private int tools;

  Rig() {
    this(HttpTarget.create());
  }

  Rig(HttpTarget target) {
    this(Toolrack.builder().target(target));
  }

  Rig(Toolrack.Builder builder) {
    rack = builder.build();
  }

  /**
   * Returns a definition whose parameters are optional and take any value. In {@code http}, a
   * single quote stands for a double one and {@code $url} for the server.
   */
  ObjectNode definition(String http, String... parameters) {
    ObjectNode tool = JsonNodeFactory.instance.objectNode();
    tool.put("name", "tool" + ++tools).put("description", "Sends a request.").put("type", "http");
    ObjectNode properties =
        tool.putObject("inputSchema").put("type", "object").putObject("properties");
    for (String parameter : parameters) {
      properties.putObject(parameter);
    }
    tool.putObject("configuration")
        .set("http", Json.parse(json(http).replace("$url", server.url())));
    return tool;
  }

  static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  Rig register(ObjectNode definition) {
    rack.tools().register(Tool.fromJson(Json.write(definition)));
    return this;
  }

  Rig tool(String http, String... parameters) {
    return register(definition(http, parameters));
  }

  Rig get(String url, String... parameters) {
    return tool("{'url':'" + url + "'}", parameters);
  }

  /** Registers a POST whose body is the given text, exactly. A null type is left undeclared. */
  Rig post(String contentType, String body, String... parameters) {
    ObjectNode definition = definition("{'method':'POST','url':'$url'}", parameters);
    ObjectNode http = definition.withObject("/configuration/http").put("body", body);
    if (contentType != null) {
      http.putObject("headers").put("Content-Type", contentType);
    }
    return register(definition);
  }

  String name() {
    return "tool" + tools;
  }

  ToolResult call() {
    return call("{}");
  }

  ToolResult call(String singleQuotedArguments) {
    return rack.view().call(name(), json(singleQuotedArguments));
  }

  /** Calls with one string argument, written in ASCII so that any UTF-16 gets through. */
  ToolResult callWith(String parameter, String value) {
    StringBuilder escaped = new StringBuilder();
    value.chars().forEach(c -> escaped.append(String.format("\\u%04x", c)));
    return call("{'" + parameter + "':'" + escaped + "'}");
  }

  Received sent(String singleQuotedArguments) {
    return sent(call(singleQuotedArguments));
  }

  /** Returns the one request behind a result that must be a success. */
  Received sent(ToolResult result) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.OK);
    List<Received> requests = server.take();
    assertThat(requests).hasSize(1);
    return requests.get(0);
  }

  void assertNothingSent(ToolResult result, Verdict verdict, String mention) {
    assertResult(result, verdict, mention);
    assertThat(server.take()).isEmpty();
  }

  static void assertResult(ToolResult result, Verdict verdict, String... mentions) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(verdict);
    assertThat(result.text()).contains(mentions);
  }

  @Override
  public void close() throws IOException {
    rack.close();
    server.close();
  }
}
