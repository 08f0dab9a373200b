package dev.toolrack.mcp;

import static dev.toolrack.mcp.wire.HeaderParameter.BASE64_END;
import static dev.toolrack.mcp.wire.HeaderParameter.BASE64_START;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mcp.wire.HeaderParameter;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * The HTTP headers in which a stateless request repeats parts of its body. A proxy may route or
 * authorize by them, so a request whose body says otherwise is refused.
 */
final class MirroredHeaders {
  static final String VERSION = "MCP-Protocol-Version";

  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,30}(\\.[0-9]{1,30})?");

  private final McpExchange exchange;

  MirroredHeaders(McpExchange exchange) {
    this.exchange = exchange;
  }

  boolean acceptsStream() {
    String accept = exchange.header("Accept");
    if (accept == null) {
      return true;
    }
    String types = accept.toLowerCase(Locale.ROOT);
    return types.contains("text/event-stream") || types.contains("*/*") || types.contains("text/*");
  }

  void checkAcceptsStream() {
    if (!acceptsStream()) {
      throw RpcException.invalidRequest(406, "Accept must include text/event-stream.");
    }
  }

  void checkVersion(String declared) {
    expect(VERSION, declared.equals(required(VERSION)));
  }

  void checkMethodAndName(Message message) {
    expect("Mcp-Method", message.method().equals(required("Mcp-Method")));
    String name = message.params().path("name").textValue();
    if (name != null && message.method().equals("tools/call")) {
      expect("Mcp-Name", name.equals(decoded("Mcp-Name")));
    }
  }

  void checkParameters(List<HeaderParameter> parameters, String json) {
    if (parameters.isEmpty()) {
      return;
    }
    JsonNode arguments;
    try {
      arguments = Json.parse(json);
    } catch (JsonException e) {
      // The rack refuses the same text, and tells the model why.
      return;
    }
    for (HeaderParameter parameter : parameters) {
      JsonNode value = arguments;
      for (String name : parameter.path()) {
        // The rack repairs an object that is sent in a string or an array, which would hide it
        // here.
        expect(parameter.header(), !value.isTextual() && !value.isArray());
        value = value.path(name);
      }
      if (value.isValueNode() && !value.isNull()) {
        expect(parameter.header(), same(value, decoded(parameter.header())));
      } else {
        expect(parameter.header(), exchange.header(parameter.header()) == null);
      }
    }
  }

  private static boolean same(JsonNode value, String text) {
    return value.isNumber()
        ? NUMBER.matcher(text).matches()
            && new BigDecimal(text).compareTo(value.decimalValue()) == 0
        : value.asText().equals(text);
  }

  private static void expect(String header, boolean matches) {
    if (!matches) {
      throw RpcException.headerMismatch(header, "does not match the body");
    }
  }

  private String required(String header) {
    String value = exchange.header(header);
    if (value == null) {
      throw RpcException.headerMismatch(header, "is missing");
    }
    return value;
  }

  private String decoded(String header) {
    String value = required(header);
    for (int i = 0; i < value.length(); i++) {
      char c = value.charAt(i);
      if (c > '~' || (c < ' ' && c != '\t')) {
        throw RpcException.headerMismatch(header, "has a character that needs Base64");
      }
    }
    int end = value.length() - BASE64_END.length();
    if (end < BASE64_START.length()
        || !value.startsWith(BASE64_START)
        || !value.endsWith(BASE64_END)) {
      return value;
    }
    String encoded = value.substring(BASE64_START.length(), end);
    try {
      // The JDK's decoder would take missing padding.
      if (encoded.length() % 4 == 0) {
        return UTF_8
            .newDecoder()
            .decode(ByteBuffer.wrap(Base64.getDecoder().decode(encoded)))
            .toString();
      }
    } catch (IllegalArgumentException | CharacterCodingException e) {
      throw RpcException.headerMismatch(header, "is not Base64 of UTF-8 text");
    }
    throw RpcException.headerMismatch(header, "is not padded Base64");
  }
}
