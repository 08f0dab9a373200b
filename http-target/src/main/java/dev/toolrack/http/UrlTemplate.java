package dev.toolrack.http;

import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** A URL taken apart at registration, so that a value can only land inside one of its parts. */
record UrlTemplate(BaseUrl base, List<Template> segments, Pairs query) {

  /** Servers take an encoded dot for a dot, and servlet containers ignore what follows a ";". */
  private static final Pattern DOT_SEGMENT = Pattern.compile("(?i)(\\.|%2e){1,2}(;.*)?");

  static UrlTemplate parse(TemplateField field) {
    Template url = Template.parse(field.text(), field);
    if (url.cut('#').after() != null) {
      throw field.refuse("has a fragment, which is never sent. Remove it, or write # as %23.");
    }
    Template.Halves pathAndQuery = url.cut('?');
    List<Template> pieces = pathAndQuery.before().split('/');
    Template query = pathAndQuery.after();
    Pairs pairs = query == null ? Pairs.NONE : Pairs.parse(query, Escape.URL, field);

    Placeholder start = pieces.get(0).sole();
    if (start != null && start.kind() == Placeholder.Kind.SECRET) {
      return new UrlTemplate(new BaseUrl.Secret(start), segments(pieces, 1, field), pairs);
    }
    String head = url.head().toLowerCase(Locale.ROOT);
    if (!head.startsWith("http://") && !head.startsWith("https://")) {
      throw field.refuse(
          "must start with https:// or http://, or with a {{secret:name}} that holds a URL.");
    }
    String scheme = head.substring(0, head.indexOf("//") + 2);
    return new UrlTemplate(
        BaseUrl.parse(scheme, pieces.get(2), field), segments(pieces, 3, field), pairs);
  }

  private static List<Template> segments(List<Template> pieces, int first, TemplateField field) {
    List<Template> segments = new ArrayList<>();
    for (Template piece : pieces.subList(first, pieces.size())) {
      Template segment = piece.mapLiterals(PercentEncoding::literal);
      if (segment.isLiteral() && isDotSegment(segment.head())) {
        throw field.refuse("has a . or .. segment. Write the path that it leads to.");
      }
      segments.add(segment.allowing(ValueStyle.IN_PATH, field));
    }
    return List.copyOf(segments);
  }

  private static boolean isDotSegment(String segment) {
    return (segment.startsWith(".") || segment.startsWith("%"))
        && DOT_SEGMENT.matcher(segment).matches();
  }

  /** Joins text, since {@link URI#resolve} would drop the last segment of the base. */
  URI render(URI start, PlaceholderValues values) {
    StringBuilder url = new StringBuilder(128);
    url.append(start.getScheme()).append("://").append(start.getRawAuthority());
    url.append(start.getRawPath());
    if (!segments.isEmpty() && start.getRawPath().endsWith("/")) {
      url.setLength(url.length() - 1);
    }
    for (Template segment : segments) {
      String text = renderSegment(segment, values);
      values.nameByItself(segment);
      url.append('/').append(text);
    }
    char separator = '?';
    if (start.getRawQuery() != null) {
      url.append(separator).append(start.getRawQuery());
      separator = '&';
    }
    String pairs = query.render(values, "&");
    if (!pairs.isEmpty()) {
      url.append(separator).append(pairs);
    }
    return URI.create(url.toString());
  }

  /** Gives several segments only for a value in the path style. */
  private static String renderSegment(Template segment, PlaceholderValues values) {
    String text = segment.renderRequired(values, Escape.PATH);
    if (segment.isLiteral()) {
      return text;
    }
    for (String piece : text.split("/", -1)) {
      if (piece.isEmpty() || isDotSegment(piece)) {
        throw segment
            .culprit()
            .refuse(
                text.contains("/")
                    ? "must not have a segment that is empty, \".\" or \"..\""
                    : "must not be empty, \".\" or \"..\"");
      }
    }
    return text;
  }
}
