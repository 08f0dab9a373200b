package dev.toolrack.providers;

import dev.toolrack.Content;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An image or a PDF in a result. */
record Attachment(String format, String base64) {
  /** Bedrock's limits, which are the lowest. */
  private static final int MAX_IMAGE_BYTES = 3_750_000;

  private static final int MAX_PDF_BYTES = 4_500_000;

  /** An API refuses the whole request if a file is not of the type that it is sent as. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?s)(?<png>\\x89PNG\\r\\n)|(?<jpeg>\\xFF\\xD8\\xFF)|(?<gif>GIF8)|(?<webp>RIFF....WEBP)|(?<pdf>%PDF-)");

  static Optional<Attachment> of(Content part) {
    if (part.kind() != Content.Kind.BYTES) {
      return Optional.empty();
    }
    String type = part.mediaType().toLowerCase(Locale.ROOT);
    if (!type.startsWith("image/") && !type.startsWith("application/pdf")) {
      return Optional.empty();
    }
    byte[] bytes = part.bytes();
    if (bytes.length > MAX_PDF_BYTES) {
      return Optional.empty();
    }
    String text = new String(bytes, StandardCharsets.ISO_8859_1);
    Matcher start = SIGNATURE.matcher(text);
    // An encrypted PDF would fail the request too.
    if (!start.lookingAt()
        || (start.group("pdf") != null
            ? text.contains("/Encrypt")
            : bytes.length > MAX_IMAGE_BYTES)) {
      return Optional.empty();
    }
    return Stream.of("png", "jpeg", "gif", "webp", "pdf")
        .filter(format -> start.group(format) != null)
        .findFirst()
        .map(format -> new Attachment(format, Base64.getEncoder().encodeToString(bytes)));
  }

  boolean isPdf() {
    return format.equals("pdf");
  }

  String mediaType() {
    return (isPdf() ? "application/" : "image/") + format;
  }

  String dataUrl() {
    return "data:" + mediaType() + ";base64," + base64;
  }
}
