package dev.toolrack.http;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An entry of {@code headers}. */
record TextHeader(String name, Template value, Escape escape) implements HeaderTemplate {
  private static final Pattern NAME = Pattern.compile("[A-Za-z0-9!#$%&'*+.^_`|~-]+");

  /** The JDK throws for the first five, and would send the last beside a Content-Length. */
  private static final Set<String> RESERVED =
      Set.of("host", "connection", "content-length", "expect", "upgrade", "transfer-encoding");

  static boolean isName(String name) {
    return NAME.matcher(name).matches();
  }

  static TextHeader parse(TemplateField field) {
    String name = field.name();
    if (!isName(name)) {
      throw field.refuse("is not a header name. Use letters, digits and hyphens.");
    }
    if (RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
      throw field.refuse("is set by the HTTP client. Remove it.");
    }
    Template value =
        Template.parse(field.text().strip(), field).allowing(ValueStyle.IN_HEADER, field);
    if (!value.literals().stream().allMatch(Escape::isPrintableAscii)) {
      throw field.refuse("has a control or non-ASCII character. Encode it as the server expects.");
    }
    return new TextHeader(
        name, value, name.equalsIgnoreCase("Cookie") ? Escape.COOKIE : Escape.HEADER);
  }

  @Override
  public @Nullable String render(PlaceholderValues values) {
    String text = value.renderIfPresent(values, escape);
    // HTTP trims a header, so the server would read something else than it was given.
    if (text != null && (text.startsWith(" ") || text.endsWith(" "))) {
      throw value.culprit().refuse("must not be blank, or start or end with a space");
    }
    values.name(name, value);
    return text;
  }
}
