package dev.toolrack.providers;

import dev.toolrack.Content;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** An image in a result. */
record Image(String format, String base64) {
  static final int MAX_COUNT = 20;

  /** Bedrock's limit, which is the lowest. */
  private static final int MAX_BYTES = 3_750_000;

  /** An API refuses the whole request if an image is not of the type that it is sent as. */
  private static final Pattern SIGNATURE =
      Pattern.compile(
          "(?s)(?<png>\\x89PNG\\r\\n)|(?<jpeg>\\xFF\\xD8\\xFF)|(?<gif>GIF8)|(?<webp>RIFF....WEBP)");

  private static final int SIGNATURE_BYTES = 12;

  static Optional<Image> of(Content part) {
    if (part.kind() != Content.Kind.BYTES
        || !part.mediaType().toLowerCase(Locale.ROOT).startsWith("image/")) {
      return Optional.empty();
    }
    byte[] bytes = part.bytes();
    Matcher start =
        SIGNATURE.matcher(
            new String(
                bytes, 0, Math.min(bytes.length, SIGNATURE_BYTES), StandardCharsets.ISO_8859_1));
    if (bytes.length > MAX_BYTES || !start.lookingAt()) {
      return Optional.empty();
    }
    return Stream.of("png", "jpeg", "gif", "webp")
        .filter(format -> start.group(format) != null)
        .findFirst()
        .map(format -> new Image(format, Base64.getEncoder().encodeToString(bytes)));
  }

  String mediaType() {
    return "image/" + format;
  }
}
