package dev.toolrack.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.InputSchema;
import dev.toolrack.json.Json;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A server with the admin API on. Every answer that a test gets is held to the OpenAPI document.
 */
abstract class AdminFixture extends ServerFixture {
  static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  static final AdminDocument DOCUMENT = new AdminDocument();
  static final JsonNode SPEC = Json.parse(DOCUMENT.text());
  private static final Map<JsonNode, InputSchema> SCHEMAS = new HashMap<>();

  /** The last response. */
  HttpResponse<String> response;

  AdminFixture() {
    builder.adminApi(AdminSettings.defaults());
  }

  /** Returns the definition of a tool that asks this server for its health. */
  String health(String name) {
    return "{'name':'%s','type':'http','configuration':{'http':{'url':'%s'}}}"
        .formatted(name, at("/health"));
  }

  JsonNode ask(int status, String methodAndPath) throws Exception {
    return ask(status, methodAndPath, "");
  }

  JsonNode ask(int status, String methodAndPath, String singleQuoted) throws Exception {
    return ask(status, methodAndPath, singleQuoted.replace('\'', '"').getBytes(UTF_8), admin);
  }

  JsonNode ask(int status, String methodAndPath, Map<String, ?> body) throws Exception {
    return ask(status, methodAndPath, Json.write(body).getBytes(UTF_8), admin);
  }

  JsonNode ask(int status, String methodAndPath, byte[] body, String key) throws Exception {
    response = CLIENT.send(request(methodAndPath, body, key), HttpResponse.BodyHandlers.ofString());
    assertThat(response.statusCode())
        .as("%s: %s", methodAndPath, response.body())
        .isEqualTo(status);
    JsonNode json = Json.parse(status == 204 ? "null" : response.body());
    checkAgainstDocument(json);
    return json;
  }

  HttpRequest request(String methodAndPath, byte[] body, String key) {
    String[] parts = methodAndPath.split(" ");
    HttpRequest.Builder request =
        HttpRequest.newBuilder(at("/api/v1" + parts[1]))
            .timeout(Duration.ofMinutes(1))
            .method(parts[0], HttpRequest.BodyPublishers.ofByteArray(body));
    return (key == null ? request : request.header("X-API-Key", key)).build();
  }

  /** Expects a problem, and returns its detail. */
  String refused(int status, String methodAndPath, String singleQuoted) throws Exception {
    return ask(status, methodAndPath, singleQuoted).get("detail").asText();
  }

  static List<String> names(JsonNode page) {
    return page.get("items").valueStream().map(item -> item.get("name").asText()).toList();
  }

  private void checkAgainstDocument(JsonNode json) {
    int status = response.statusCode();
    List<String> segments =
        List.of(response.uri().getRawPath().substring("/api/v1/".length()).split("/"));
    JsonNode declared =
        DOCUMENT.operations().stream()
            .filter(
                op ->
                    op.method().equals(response.request().method())
                        && op.match(segments).isPresent())
            .map(
                op ->
                    SPEC.get("paths")
                        .get("/" + String.join("/", op.path()))
                        .get(op.method().toLowerCase(Locale.ROOT))
                        .get("responses"))
            .map(all -> all.path(Integer.toString(status)))
            .findFirst()
            .orElse(SPEC.at("/components/responses/Problem"));
    assertThat(declared.isObject())
        .as("%s is documented for %s", status, response.request())
        .isTrue();
    JsonNode content =
        (declared.has("$ref") ? SPEC.at(declared.get("$ref").asText().substring(1)) : declared)
            .path("content");
    List<String> types = response.headers().allValues("Content-Type");
    assertThat(content.propertyStream().map(Map.Entry::getKey)).containsExactlyElementsOf(types);
    for (String type : types) {
      assertThat(
              SCHEMAS
                  .computeIfAbsent(content.get(type).get("schema"), AdminFixture::closed)
                  .validate(json))
          .isEmpty();
    }
    if (status >= 400) {
      assertThat(json.get("status").asInt()).isEqualTo(status);
    }
  }

  /** The document lets responses gain fields. Here one that it does not list is a fault. */
  private static InputSchema closed(JsonNode schema) {
    ObjectNode whole = schema.deepCopy();
    JsonNode all = SPEC.at("/components/schemas").deepCopy();
    all.valueStream()
        .filter(named -> named.has("properties"))
        .forEach(named -> ((ObjectNode) named).put("additionalProperties", false));
    whole.put("type", "object").set("$defs", all);
    return InputSchema.fromJson(Json.write(whole).replace("#/components/schemas/", "#/$defs/"));
  }
}
