package dev.toolrack.http;

import dev.toolrack.Configuration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code encoding}: how one argument is written.
 *
 * @param name what the matrix style writes before the value, percent-encoded
 * @param contentType the type of a part of a multipart body
 */
record Encoding(
    ValueStyle style,
    boolean explode,
    boolean allowReserved,
    String name,
    @Nullable String contentType) {
  static final Encoding NONE = new Encoding(ValueStyle.PLAIN, true, false, "", null);

  static Encoding parse(Configuration entry, String argument) {
    entry.allowOnly("style", "explode", "allowReserved", "name", "contentType");
    ValueStyle style = ValueStyle.parse(entry);
    Optional<Boolean> explode = entry.optionalBoolean("explode");
    if (style == ValueStyle.PLAIN && explode.isPresent()) {
      throw entry.refuse("explode", "means nothing without a style. Add one, such as form.");
    }
    String contentType = entry.optionalString("contentType").orElse(null);
    if (contentType != null && !Escape.isPrintableAscii(contentType)) {
      throw entry.refuse("contentType", "has a control or non-ASCII character. Remove it.");
    }
    return new Encoding(
        style,
        explode.orElse(
            style == ValueStyle.PLAIN || style == ValueStyle.FORM || style == ValueStyle.COOKIE),
        entry.optionalBoolean("allowReserved").orElse(false),
        PercentEncoding.value(entry.optionalString("name").orElse(argument)),
        contentType);
  }
}
