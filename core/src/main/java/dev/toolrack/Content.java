package dev.toolrack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One part of a result: text, JSON or bytes. Immutable. */
public final class Content {
  /** What a part holds. */
  public enum Kind {
    /** Text for the model to read. */
    TEXT,
    /** One JSON value. */
    JSON,
    /** Binary data, such as an image. */
    BYTES
  }

  private final Kind kind;
  private final String text;
  private final byte @Nullable [] bytes;
  private final String mediaType;
  private final @Nullable URI uri;

  private final int size;

  /** The Java value that this JSON was written from, if a mapper had a say in it. */
  private final @Nullable Object source;

  private Content(
      Kind kind, String text, byte @Nullable [] bytes, String mediaType, @Nullable URI uri) {
    this(kind, text, bytes, mediaType, uri, null);
  }

  private Content(
      Kind kind,
      String text,
      byte @Nullable [] bytes,
      String mediaType,
      @Nullable URI uri,
      @Nullable Object source) {
    this.source = source;
    this.kind = kind;
    this.text = requireNonNull(text, "text");
    this.bytes = bytes;
    this.mediaType = requireNonNull(mediaType, "mediaType");
    this.uri = uri;
    this.size = bytes == null ? text.getBytes(UTF_8).length : bytes.length;
  }

  /** Returns plain text. */
  public static Content text(String text) {
    return text(text, "text/plain");
  }

  /** Returns text of a given media type, such as {@code text/csv}. */
  public static Content text(String text, String mediaType) {
    return new Content(Kind.TEXT, text, null, mediaType, null);
  }

  /**
   * Returns JSON, which keeps this very text.
   *
   * @throws JsonException if the text is not one JSON value
   */
  public static Content json(String json) {
    Json.check(json);
    return writtenJson(json.startsWith("\uFEFF") ? json.substring(1) : json);
  }

  static Content writtenJson(String json) {
    return new Content(Kind.JSON, json, null, "application/json", null);
  }

  static Content of(Object value) {
    return new Content(
        Kind.JSON,
        Json.write(value),
        null,
        "application/json",
        null,
        value instanceof JsonNode ? null : value);
  }

  Content writtenWith(Function<Object, String> writer) {
    return source == null ? this : new Content(kind, writer.apply(source), null, mediaType, uri);
  }

  /** Returns binary data, which is copied. */
  public static Content bytes(byte[] bytes, String mediaType) {
    return new Content(Kind.BYTES, standIn(mediaType, bytes), bytes.clone(), mediaType, null);
  }

  private static String standIn(String mediaType, byte[] bytes) {
    return "[" + mediaType + ", " + bytes.length + " bytes]";
  }

  /** Returns this part as the content of a named resource, such as a file. */
  public Content withUri(URI uri) {
    return new Content(kind, text, bytes, mediaType, requireNonNull(uri, "uri"), source);
  }

  /** Returns what this part holds. */
  public Kind kind() {
    return kind;
  }

  /** Returns the text or JSON text; for bytes, a stand-in such as {@code [image/png, 6 bytes]}. */
  public String text() {
    return text;
  }

  /** Returns a copy of the bytes; for text and JSON, their UTF-8 encoding. */
  public byte[] bytes() {
    return bytes == null ? text.getBytes(UTF_8) : bytes.clone();
  }

  /** Returns the media type. */
  public String mediaType() {
    return mediaType;
  }

  /** Returns the resource that this is the content of. */
  public Optional<URI> uri() {
    return Optional.ofNullable(uri);
  }

  /** Returns how many bytes {@link #bytes()} has. */
  public int size() {
    return size;
  }

  @Override
  public String toString() {
    return "Content[" + kind + ", " + size() + " bytes]";
  }
}
