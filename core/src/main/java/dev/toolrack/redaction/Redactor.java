package dev.toolrack.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.json.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Replaces every occurrence of a fixed set of secret values. Immutable and thread-safe. */
public final class Redactor {
  /** Stands where a secret stood. */
  public static final String MARK = "[REDACTED]";

  /** Redacts nothing. */
  public static final Redactor NONE = new Redactor(List.of());

  /** Shorter runs of Base64 turn up by chance. */
  private static final int MIN_BASE64 = 6;

  private final List<Scanner> scanners;

  private Redactor(List<Scanner> scanners) {
    this.scanners = scanners;
  }

  /** Returns a redactor for this one's values and the given ones. */
  public Redactor and(Collection<String> values) {
    if (values.isEmpty()) {
      return this;
    }
    Set<String> forms = new HashSet<>();
    values.forEach(value -> addForms(value, forms));
    forms.remove("");
    List<Scanner> all = new ArrayList<>(scanners);
    all.add(new Scanner(forms));
    return new Redactor(List.copyOf(all));
  }

  /** The scanner undoes one layer of escaping, so searching for escaped forms covers two. */
  private static void addForms(String value, Set<String> forms) {
    byte[] bytes = value.getBytes(UTF_8);
    String json = Json.write(value);
    String form = URLEncoder.encode(value, UTF_8);
    forms.add(value);
    // HTTP strips the white space around a header value before the server can echo it.
    forms.add(value.strip());
    forms.add(json.substring(1, json.length() - 1));
    forms.add(form);
    forms.add(form.replace("+", "%20"));
    forms.add(form.replace("+", "%20").replace("*", "%2A").replace("%7E", "~"));
    // As it reads in binary data, or after a server took UTF-8 for Latin-1.
    forms.add(new String(bytes, ISO_8859_1));
    // Inside Basic credentials the value may start at any of three offsets in a Base64 group.
    for (int offset = 0; offset < 3; offset++) {
      byte[] shifted = new byte[offset + bytes.length];
      System.arraycopy(bytes, 0, shifted, offset, bytes.length);
      int from = (offset * 8 + 5) / 6;
      int to = shifted.length * 8 / 6;
      if (to - from >= MIN_BASE64) {
        forms.add(Base64.getEncoder().encodeToString(shifted).substring(from, to));
        forms.add(Base64.getUrlEncoder().encodeToString(shifted).substring(from, to));
      }
    }
  }

  /** Returns whether there is nothing to look for. */
  public boolean isEmpty() {
    return scanners.isEmpty();
  }

  /** Returns whether the text holds any of the values. */
  public boolean finds(String text) {
    for (int i = 0; i < scanners.size(); i++) {
      if (scanners.get(i).finds(text)) {
        return true;
      }
    }
    return false;
  }

  /** Returns the text with each run of secret characters replaced by {@link #MARK}. */
  public String redact(String text) {
    BitSet covered = covered(text);
    if (covered.isEmpty()) {
      return text;
    }
    StringBuilder out = new StringBuilder(text.length());
    int done = 0;
    for (int start = covered.nextSetBit(0); start >= 0; start = covered.nextSetBit(done)) {
      out.append(text, done, start).append(MARK);
      done = covered.nextClearBit(start);
    }
    return out.append(text, done, text.length()).toString();
  }

  /** Returns JSON text with its strings, keys and numbers redacted, or the same text if clean. */
  public String redactJson(String json) {
    // Only these two escapes can hide another, which shows once the strings are decoded.
    boolean mayHide = json.contains("\\") && (json.contains("\\\\") || json.contains("\\u"));
    if (!mayHide && !finds(json)) {
      return json;
    }
    JsonNode tree = Json.parse(json);
    JsonNode clean = redactMembers(tree);
    String text = clean.equals(tree) && !finds(json) ? json : Json.write(clean);
    // A secret that is itself JSON spans several members; only its text can be redacted.
    return finds(text) ? Json.write(redact(text)) : text;
  }

  private JsonNode redactMembers(JsonNode json) {
    if (json.isObject()) {
      ObjectNode copy = JsonNodeFactory.instance.objectNode();
      for (Map.Entry<String, JsonNode> member : json.properties()) {
        String clean = redact(member.getKey());
        String key = clean;
        for (int n = copy.size(); copy.has(key); n++) {
          key = clean + n;
        }
        copy.set(key, redactMembers(member.getValue()));
      }
      return copy;
    }
    if (json.isArray()) {
      ArrayNode copy = JsonNodeFactory.instance.arrayNode(json.size());
      json.forEach(item -> copy.add(redactMembers(item)));
      return copy;
    }
    String text = json.isTextual() ? json.textValue() : Json.write(json);
    String clean = redact(text);
    return clean.equals(text) ? json : TextNode.valueOf(clean);
  }

  private BitSet covered(String text) {
    BitSet covered = new BitSet(0);
    for (Scanner scanner : scanners) {
      scanner.mark(text, covered);
    }
    return covered;
  }
}
