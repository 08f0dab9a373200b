package dev.toolrack.redaction;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import dev.toolrack.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;

/**
 * Redacts the keys and values of JSON text. It builds no tree, and keeps all other text as it is.
 */
final class JsonRedaction {
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();

  private final String json;
  private final Redactor redactor;
  private final StringBuilder out = new StringBuilder();
  private int copied;

  /** The keys with a mark in each object that is open, since two can redact alike. */
  private final Deque<Set<String>> markedKeys = new ArrayDeque<>();

  private JsonRedaction(String json, Redactor redactor) {
    this.json = json;
    this.redactor = redactor;
  }

  /**
   * Returns whether a secret shows only once a string is decoded. It takes one of two escapes to
   * hide another, so only the strings in which one of those may do so are read.
   */
  static boolean hides(String json, Redactor redactor) {
    for (int at = json.indexOf('\\'); at >= 0; at = json.indexOf('\\', at)) {
      char kind = json.charAt(at + 1);
      if (kind == 'u' || (kind == '\\' && mayEscapeASecret(json, at + 1, redactor))) {
        // Every quote inside a string follows a backslash, and the opening one does not.
        int quote = json.lastIndexOf('"', at);
        while (quote > 0 && json.charAt(quote - 1) == '\\') {
          quote = json.lastIndexOf('"', quote - 1);
        }
        at = endOfString(json, quote);
        if (redactor.finds(Json.parse(json.substring(quote, at)).asText())) {
          return true;
        }
      } else {
        at += 2;
      }
    }
    return false;
  }

  /** Most backslashes, as in a Windows path, escape nothing or a character that no secret has. */
  private static boolean mayEscapeASecret(String json, int backslash, Redactor redactor) {
    char next = json.charAt(backslash + 1);
    if (next == '\\' || next == 'u') {
      return true; // What it escapes may itself be escaped.
    }
    EscapedCharacter escape = EscapedCharacter.read(json, backslash);
    return escape != null && redactor.hasCharacter(escape.codePoint());
  }

  /** Takes valid JSON. */
  static String apply(String json, Redactor redactor) {
    try (JsonParser parser = FACTORY.createParser(json)) {
      return new JsonRedaction(json, redactor).rewrite(parser);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String rewrite(JsonParser parser) throws IOException {
    int end = 0;
    for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
      if (token == JsonToken.START_OBJECT) {
        markedKeys.push(new HashSet<>());
      } else if (token == JsonToken.END_OBJECT) {
        markedKeys.pop();
      } else if (!token.isStructStart() && !token.isStructEnd()) {
        int start = end;
        while (" \t\r\n{}[]:,".indexOf(json.charAt(start)) >= 0) {
          start++;
        }
        String text = parser.getText();
        end = json.charAt(start) == '"' ? endOfString(json, start) : start + text.length();
        String clean = redactor.redact(text);
        clean = token == JsonToken.FIELD_NAME ? distinct(clean) : clean;
        if (!clean.equals(text)) {
          out.append(json, copied, start).append(Json.write(clean));
          copied = end;
        }
      }
    }
    return copied == 0 ? json : out.append(json, copied, json.length()).toString();
  }

  private static int endOfString(String json, int quote) {
    int end = quote;
    int before;
    do {
      end = json.indexOf('"', end + 1);
      before = end - 1;
      while (json.charAt(before) == '\\') {
        before--;
      }
    } while ((end - before) % 2 == 0);
    return end + 1;
  }

  private String distinct(String key) {
    if (!key.contains(Redactor.MARK)) {
      return key;
    }
    Set<String> taken = markedKeys.getFirst();
    String free = key;
    for (int n = taken.size(); !taken.add(free); n++) {
      free = key + n;
    }
    return free;
  }
}
