package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Everything in a definition that decides the bytes of a request. Immutable. */
record RequestTemplate(
    Method method, UrlTemplate url, List<HeaderTemplate> headers, @Nullable BodyTemplate body) {

  private static final String CONTENT_TYPE = "Content-Type";

  static RequestTemplate parse(Configuration http, TemplateScope scope) {
    Method method = Method.parse(http);
    UrlTemplate url = UrlTemplate.parse(new TemplateField(http, "url", scope));
    Map<String, HeaderTemplate> headers = headers(http, scope);

    BodyTemplate body = null;
    Optional<JsonNode> given = http.optionalJson("body");
    if (given.isPresent()) {
      if (http.optionalString("method").isEmpty()) {
        throw http.refuse("method", "is absent, so the body would go in a GET. State the method.");
      }
      String contentType =
          headers.remove(CONTENT_TYPE) instanceof TextHeader declared
              ? declared.value().head()
              : null;
      body = BodyTemplate.parse(given.get(), contentType, new TemplateField(http, "body", scope));
    }
    return new RequestTemplate(method, url, List.copyOf(headers.values()), body);
  }

  private static Map<String, HeaderTemplate> headers(Configuration http, TemplateScope scope) {
    Map<String, HeaderTemplate> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    Configuration given = http.optionalObject("headers").orElse(null);
    if (given != null) {
      for (String name : given.fields()) {
        TextHeader header = TextHeader.parse(new TemplateField(given, name, scope));
        if (name.equalsIgnoreCase(CONTENT_TYPE) && !header.value().isLiteral()) {
          throw given.refuse(
              name, "decides how values are escaped. Write it without placeholders.");
        }
        if (headers.put(name, header) != null) {
          throw given.refuse(name, "is given twice, in different letter case. Keep one.");
        }
      }
    }
    Configuration basicAuth = http.optionalObject("basicAuth").orElse(null);
    if (basicAuth != null) {
      HeaderTemplate header = BasicAuth.parse(basicAuth, scope);
      if (headers.put(header.name(), header) != null) {
        throw http.refuse("basicAuth", "would replace the Authorization header. Keep one.");
      }
    }
    Configuration cookies = http.optionalObject("cookies").orElse(null);
    if (cookies != null && headers.put("Cookie", Cookies.parse(cookies, scope)) != null) {
      throw http.refuse("cookies", "would replace the Cookie header. Keep one.");
    }

    return headers;
  }

  /**
   * Fills in the values of a call. Sends nothing, and throws if a value does not fit its place or
   * has none.
   */
  RenderedRequest render(PlaceholderValues values) {
    URI start = url.base().resolve(values);
    values.sendTo(start.getHost());
    URI uri = url.render(start, values);
    Map<String, String> rendered = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (HeaderTemplate header : headers) {
      String value = header.render(values);
      if (value != null) {
        rendered.put(header.name(), value);
      }
    }
    DefaultHeaders.ALL.forEach(rendered::putIfAbsent);
    values.coverage().beginBody();
    RenderedRequest request =
        new RenderedRequest(method, uri, rendered, body == null ? null : body.render(values));
    values.fixedNames().check();
    values.coverage().check(method);
    return request;
  }
}
