package dev.toolrack.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.mcp.memory.BodyException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Reads the envelope of a message, and only finds where its arguments lie. The rack parses those,
 * so what is wrong with them reaches the model as a result, and numbers keep every digit.
 */
final class MessageReader {
  private static final int MAX_BATCH = 100;

  /** Every object is looked into that is no deeper than {@code params._meta}. */
  private static final int LEVELS = 3;

  /** These are looked into for two levels more: a client's modes of elicitation, and its answer. */
  private static final Set<String> DEEPER =
      Set.of(Message.CAPABILITIES, "elicitation", RequestStates.KEY, "content");

  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final JsonFactory FACTORY =
      JsonFactory.builder().disable(JsonFactory.Feature.INTERN_FIELD_NAMES).build();

  /** What one line or one request body held: one message, unless it is a batch. */
  record Payload(List<Message> messages, boolean batch) {
    static Payload unreadable(RpcException why) {
      return new Payload(List.of(new Message(NODES.missingNode(), "{}", why)), false);
    }
  }

  private final char[] text;
  private final JsonParser parser;
  private ObjectNode root = NODES.objectNode();
  private String arguments = "{}";

  private MessageReader(char[] text, JsonParser parser) {
    this.text = text;
    this.parser = parser;
  }

  static Payload read(byte[] bytes, int length) {
    try {
      return parse(bytes, length);
    } catch (OutOfMemoryError e) {
      return refuse(bytes, length, BodyException.noRoom());
    }
  }

  private static Payload parse(byte[] bytes, int length) {
    try {
      CharBuffer chars = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes, 0, length));
      char[] text = chars.array();
      if (chars.hasRemaining() && text[0] == '\uFEFF') {
        text[0] = ' ';
      }
      try (JsonParser parser = FACTORY.createParser(text, 0, chars.limit())) {
        return new MessageReader(text, parser).payload();
      }
    } catch (IOException e) {
      return Payload.unreadable(RpcException.parseError("The message is not UTF-8 text."));
    }
  }

  /** Refuses a message of which only the start was kept, under its id if that came early enough. */
  static Payload refuse(byte[] start, int length, BodyException refusal) {
    RpcException why = RpcException.of(refusal);
    byte[] whole = new String(start, 0, Math.min(length, 4096), UTF_8).getBytes(UTF_8);
    Payload read = parse(whole, whole.length);
    return read.batch ? Payload.unreadable(why) : failed(read.messages.get(0).root(), why);
  }

  private static Payload failed(JsonNode root, RpcException why) {
    return new Payload(List.of(new Message(root, "{}", why)), false);
  }

  private Payload payload() {
    boolean batch = false;
    RpcException failure;
    try {
      JsonToken first = parser.nextToken();
      batch = first == JsonToken.START_ARRAY;
      List<Message> messages = batch ? batch() : List.of(message());
      if (first == null || parser.nextToken() != null) {
        throw RpcException.parseError("The message must be exactly one JSON value.");
      }
      return new Payload(messages, batch);
    } catch (RpcException e) {
      failure = e;
    } catch (StreamConstraintsException e) {
      failure =
          RpcException.invalidRequest(
              "The message is nested too deeply, or has too long a name or number.");
    } catch (IOException e) {
      JsonLocation at = parser.currentLocation();
      failure =
          RpcException.parseError(
              "The message is not valid JSON at line "
                  + at.getLineNr()
                  + ", column "
                  + at.getColumnNr()
                  + ".");
    }
    // With the id, if it was reached, the client fails its request at once and need not time out.
    return batch ? Payload.unreadable(failure) : failed(root, failure);
  }

  private List<Message> batch() throws IOException {
    List<Message> messages = new ArrayList<>();
    while (parser.nextToken() != JsonToken.END_ARRAY && messages.size() <= MAX_BATCH) {
      messages.add(message());
    }
    if (messages.isEmpty() || messages.size() > MAX_BATCH) {
      throw RpcException.invalidRequest("A batch must hold 1 to " + MAX_BATCH + " messages.");
    }
    return messages;
  }

  private Message message() throws IOException {
    root = NODES.objectNode();
    arguments = "{}";
    if (parser.hasToken(JsonToken.START_OBJECT)) {
      fill(root, 1, false);
    } else {
      parser.skipChildren();
    }
    return new Message(root, arguments, null);
  }

  private void fill(ObjectNode object, int level, boolean isParams) throws IOException {
    for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
      // A proxy that took the other of two values would have checked a different call.
      if (object.has(name)) {
        throw RpcException.invalidRequest("The key " + MessageWriter.brief(name) + " is repeated.");
      }
      if (parser.nextToken() != JsonToken.START_OBJECT) {
        object.set(name, scalar());
      } else if (isParams && name.equals("arguments")) {
        object.putObject(name);
        int start = (int) parser.currentTokenLocation().getCharOffset();
        parser.skipChildren();
        arguments = new String(text, start, (int) parser.currentLocation().getCharOffset() - start);
      } else if (level < LEVELS || (level < LEVELS + 2 && DEEPER.contains(name))) {
        fill(object.putObject(name), level + 1, level == 1 && name.equals("params"));
      } else {
        object.putObject(name);
        parser.skipChildren();
      }
    }
  }

  private JsonNode scalar() throws IOException {
    return switch (parser.currentToken()) {
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NUMBER_INT ->
          parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
              ? NODES.numberNode(parser.getBigIntegerValue())
              : NODES.numberNode(parser.getLongValue());
      case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      case START_ARRAY -> {
        parser.skipChildren();
        yield NODES.arrayNode();
      }
      default -> NODES.nullNode();
    };
  }
}
