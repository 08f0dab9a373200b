package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.util.regex.Pattern;

/** Recognises a GraphQL request, whose server reports a failure with the status 200. */
final class GraphQl {
  private static final Pattern IN_URL = Pattern.compile("(?i)/(graphql|gql)\\b|[?&]query=[^&]*%7B");

  private GraphQl() {}

  static boolean isRequest(RenderedRequest request) {
    if (IN_URL.matcher(request.uri().getRawPath() + "?" + request.uri().getRawQuery()).find()) {
      return true;
    }
    BodyTemplate.Body body = request.body();
    if (body == null) {
      return false;
    }
    try {
      JsonNode json = Json.parse(body.bytes);
      return json.path("query").asText().contains("{")
          || json.path("extensions").has("persistedQuery");
    } catch (JsonException e) {
      return MediaType.parse(body.contentType).essence().equals("application/graphql");
    }
  }
}
