package dev.toolrack.providers;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import java.io.IOException;
import java.util.Set;

/**
 * Parses an API's response, but keeps a call's arguments as the text that the model wrote. A
 * repeated key or a huge number there is then that call's fault, and not the whole response's.
 */
final class ReplyParser {
  private static final Set<String> ARGUMENTS = Set.of("input", "args", "arguments");

  /** Nothing deeper is looked at. */
  private static final int MAX_DEPTH = 16;

  private static final JsonFactory UNLIMITED =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final JsonNodeFactory nodes = JsonNodeFactory.instance;
  private final String text;
  private final JsonParser parser;

  private ReplyParser(String text, JsonParser parser) {
    this.text = text;
    this.parser = parser;
  }

  static JsonNode parse(String text) {
    try (JsonParser parser = UNLIMITED.createParser(text.toCharArray())) {
      if (parser.nextToken() != null) {
        JsonNode reply = new ReplyParser(text, parser).value(0);
        if (parser.nextToken() == null) {
          return reply;
        }
      }
      throw new IllegalArgumentException("the reply is not one JSON value");
    } catch (IOException e) {
      throw new IllegalArgumentException(
          "the reply is not JSON. Check the response's status, and collect a streamed reply into one response.",
          e);
    }
  }

  private JsonNode value(int depth) throws IOException {
    JsonToken token = parser.currentToken();
    if (token.isStructStart() && depth >= MAX_DEPTH) {
      int start = (int) parser.currentTokenLocation().getCharOffset();
      int end = (int) parser.skipChildren().currentTokenLocation().getCharOffset() + 1;
      return nodes.rawValueNode(new RawValue(text.substring(start, end)));
    }
    return switch (token) {
      case START_OBJECT -> {
        ObjectNode object = nodes.objectNode();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
          parser.nextToken();
          object.set(name, value(ARGUMENTS.contains(name) ? MAX_DEPTH : depth + 1));
        }
        yield object;
      }
      case START_ARRAY -> {
        ArrayNode array = nodes.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(depth + 1));
        }
        yield array;
      }
      case VALUE_STRING -> nodes.textNode(parser.getText());
      case VALUE_TRUE, VALUE_FALSE -> nodes.booleanNode(parser.getBooleanValue());
      case VALUE_NULL -> nodes.nullNode();
      default -> nodes.rawValueNode(new RawValue(parser.getText()));
    };
  }
}
