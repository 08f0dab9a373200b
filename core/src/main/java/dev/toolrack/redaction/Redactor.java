package dev.toolrack.redaction;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.json.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Replaces a fixed set of secret values: a {@linkplain Randomness random} one wherever it is, and
 * any other only as a whole token. Immutable and thread-safe.
 */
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
    Set<String> anywhere = new HashSet<>();
    Set<String> tokens = new HashSet<>();
    Set<String> encodedTokens = new HashSet<>();
    for (String value : values) {
      boolean random = Randomness.isRandom(value);
      addForms(value, random ? anywhere : tokens);
      addBase64Forms(value, random ? anywhere : encodedTokens);
    }
    tokens.remove("");
    List<Scanner> all = new ArrayList<>(scanners);
    if (!anywhere.isEmpty()) {
      all.add(new Scanner(anywhere, Scanner.Fit.ANYWHERE));
    }
    if (!tokens.isEmpty()) {
      Scanner plain = new Scanner(tokens, WholeTokens::isWhole);
      all.add(plain);
      if (!encodedTokens.isEmpty()) {
        all.add(
            new Scanner(
                encodedTokens,
                (text, start, end) -> WholeTokens.isWholeOnceDecoded(text, start, end, plain)));
      }
    }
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
  }

  /** Inside Basic credentials the value may start at any of three offsets in a Base64 group. */
  private static void addBase64Forms(String value, Set<String> forms) {
    byte[] bytes = value.getBytes(UTF_8);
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

  /** Returns whether any form of any value has this character. */
  boolean hasCharacter(int c) {
    for (int i = 0; i < scanners.size(); i++) {
      if (scanners.get(i).hasCharacter(c)) {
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
    if (!finds(json) && !JsonRedaction.hides(json, this)) {
      return json;
    }
    String text = JsonRedaction.apply(json, this);
    // A secret that is itself JSON spans several members; only its text can be redacted.
    return finds(text) ? Json.write(redact(text)) : text;
  }

  private BitSet covered(String text) {
    BitSet covered = new BitSet(0);
    for (Scanner scanner : scanners) {
      scanner.mark(text, covered);
    }
    return covered;
  }
}
