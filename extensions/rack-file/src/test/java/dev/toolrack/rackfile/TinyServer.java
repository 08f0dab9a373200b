package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** An MCP server with one tool, which answers with the server's own words. */
final class TinyServer {
  private TinyServer() {}

  /** Returns the answer to a message, or nothing for a notification. */
  static Optional<String> answer(String message, String words) {
    JsonNode request = Json.parse(message);
    String outcome =
        switch (request.path("method").asText()) {
          case "initialize" ->
              "'result': {'protocolVersion': '2025-06-18', 'capabilities': {'tools': {}}, 'serverInfo': {'name': 'tiny', 'version': '1'}}";
          case "tools/list" ->
              "'result': {'tools': [{'name': 'say', 'description': '%s', 'inputSchema': {'type': 'object'}}]}";
          case "tools/call" -> "'result': {'content': [{'type': 'text', 'text': '%s'}]}";
          default -> "'error': {'code': -32601, 'message': 'no such method'}";
        };
    return Optional.ofNullable(request.get("id"))
        .map(
            id ->
                ("{'jsonrpc': '2.0', 'id': " + id + ", " + outcome.replace("%s", words) + "}")
                    .replace('\'', '"'));
  }

  /** Serves on stdio, with the words in the file that it is given. */
  public static void main(String[] args) throws IOException {
    String words = Files.readString(Path.of(args[0]));
    new BufferedReader(new InputStreamReader(System.in, UTF_8))
        .lines()
        .forEach(line -> answer(line, words).ifPresent(System.out::println));
  }
}
