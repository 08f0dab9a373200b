package dev.toolrack.http;

import dev.toolrack.Configuration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code Cookie} header that {@code cookies} describes. Each is left out by itself. */
record Cookies(Pairs pairs) implements HeaderTemplate {
  static Cookies parse(Configuration cookies, TemplateScope scope) {
    List<Pairs.Pair> pairs = new ArrayList<>();
    for (String name : cookies.fields()) {
      TemplateField field = new TemplateField(cookies, name, scope);
      Template value = Template.parse(field.text(), field).asValue(ValueStyle.IN_COOKIE, field);
      if (name.isEmpty()
          || name.contains("=")
          || !Escape.isCookieText(name + String.join("", value.literals()))) {
        throw field.refuse(
            "cannot be a cookie. Use ASCII without space, quote, comma, semicolon or backslash.");
      }
      Placeholder sole = value.sole();
      ValueStyle style = sole == null ? ValueStyle.PLAIN : sole.encoding().style();
      boolean percentEncoded = style != ValueStyle.PLAIN && style != ValueStyle.COOKIE;
      pairs.add(new Pairs.Pair(name, value, percentEncoded ? Escape.URL : Escape.COOKIE));
    }
    return new Cookies(Pairs.of(pairs));
  }

  @Override
  public String name() {
    return "Cookie";
  }

  @Override
  public @Nullable String render(PlaceholderValues values) {
    String text = pairs.render(values, "; ");
    return text.isEmpty() ? null : text;
  }
}
