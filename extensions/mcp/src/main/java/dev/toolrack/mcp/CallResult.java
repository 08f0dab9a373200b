package dev.toolrack.mcp;

import dev.toolrack.Content;
import dev.toolrack.ToolResult;
import dev.toolrack.mcp.wire.Revision;
import java.util.Base64;
import java.util.List;

/** Writes the result of {@code tools/call}. */
final class CallResult {
  /** Enough for the names, the media type and the URI around a part's content. */
  private static final int FRAME_CHARS = 192;

  /** About how long a result is once written, and the heap that such a string takes. */
  record Size(long chars, long heapBytes) {}

  private CallResult() {}

  static Size size(ToolResult result, Revision revision) {
    long chars = FRAME_CHARS;
    boolean wide = false;
    boolean mayBeStructured = revision.hasStructuredContent();
    for (Content part : result.content()) {
      long length;
      if (part.kind() == Content.Kind.BYTES) {
        length = part.bytes().length / 3 * 4L;
      } else {
        length = MessageWriter.quotedLength(part.text());
        wide = wide || isWide(part.text());
      }
      if (mayBeStructured && part.kind() == Content.Kind.JSON) {
        mayBeStructured = false;
        length *= 2;
      }
      chars += FRAME_CHARS + length;
    }
    return new Size(chars, wide ? 2 * chars : chars);
  }

  /** Outside ASCII, a character takes two bytes or more, in a string or else in UTF-8. */
  private static boolean isWide(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0x7f) {
        return true;
      }
    }
    return false;
  }

  /**
   * Some clients show a model only {@code structuredContent}, so it is sent beside other parts only
   * if the tool has promised it.
   */
  static void write(StringBuilder out, ToolResult result, Revision revision, boolean promised) {
    List<Content> parts = result.content();
    Content structured = null;
    out.append("\"content\":[");
    for (int i = 0; i < parts.size(); i++) {
      Content part = parts.get(i);
      if (structured == null
          && (promised || parts.size() == 1)
          && part.kind() == Content.Kind.JSON) {
        structured = part;
      }
      writePart(out.append(i == 0 ? "" : ","), result, i, revision);
    }
    out.append(']');
    if (structured != null
        && revision.hasStructuredContent()
        && (revision.isStateless() || structured.text().stripLeading().startsWith("{"))) {
      MessageWriter.embed(out.append(",\"structuredContent\":"), structured.text());
    }
    out.append(",\"isError\":").append(result.isError());
  }

  private static void writePart(
      StringBuilder out, ToolResult result, int index, Revision revision) {
    Content part = result.content().get(index);
    boolean binary = part.kind() == Content.Kind.BYTES;
    if (part.uri().isPresent()) {
      writeResource(out, part, part.uri().get().toASCIIString());
    } else if (!binary) {
      MessageWriter.quote(out.append("{\"type\":\"text\",\"text\":"), part.text()).append('}');
    } else if (isOfType(part, "image/") || (revision.hasAudio() && isOfType(part, "audio/"))) {
      out.append("{\"type\":\"").append(isOfType(part, "image/") ? "image" : "audio");
      MessageWriter.quote(out.append("\",\"mimeType\":"), part.mediaType());
      out.append(",\"data\":\"").append(base64(part)).append("\"}");
    } else {
      // Other bytes can travel only as a resource, which needs a name.
      writeResource(out, part, "urn:toolrack:" + result.executionId() + ":" + index);
    }
  }

  private static void writeResource(StringBuilder out, Content part, String uri) {
    MessageWriter.quote(out.append("{\"type\":\"resource\",\"resource\":{\"uri\":"), uri);
    MessageWriter.quote(out.append(",\"mimeType\":"), part.mediaType());
    if (part.kind() == Content.Kind.BYTES) {
      out.append(",\"blob\":\"").append(base64(part)).append('"');
    } else {
      MessageWriter.quote(out.append(",\"text\":"), part.text());
    }
    out.append("}}");
  }

  private static boolean isOfType(Content part, String prefix) {
    return part.mediaType().regionMatches(true, 0, prefix, 0, prefix.length());
  }

  private static String base64(Content part) {
    return Base64.getEncoder().encodeToString(part.bytes());
  }
}
