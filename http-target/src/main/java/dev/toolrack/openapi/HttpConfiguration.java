package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Tool;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The {@code configuration.http} of one tool, as it is put together. */
final class HttpConfiguration {
  private static final Pattern BRACES = Pattern.compile("((?<!\\\\)\\\\*+)\\{\\{");

  private final ObjectNode http = JsonNodeFactory.instance.objectNode();
  private final Map<String, String> pathValues = new HashMap<>();
  private final List<String> query = new ArrayList<>();
  private final List<String> credentialsInQuery = new ArrayList<>();
  private final Set<String> filled = new HashSet<>();

  HttpConfiguration(String method) {
    http.put("method", method).put("url", "");
  }

  /** Refuses a header of the host's at once, rather than in each operation. */
  static void checkHeader(String name, String template) {
    Map<String, Object> http = Map.of("url", "http://localhost", "headers", Map.of(name, template));
    try (HttpTarget target = HttpTarget.create()) {
      target.bind(Tool.builder("import").target("http", http).build());
    }
  }

  boolean has(Argument.Place place, String name) {
    return filled.contains(place.key(name));
  }

  void add(Argument.Place place, String name, String template) {
    filled.add(place.key(name));
    switch (place) {
      case PATH -> pathValues.put(name, template);
      case QUERY ->
          (template.startsWith("{{secret:") ? credentialsInQuery : query)
              .add(percentEncoded(name) + '=' + template);
      case QUERYSTRING -> query.add(template);
      case HEADER -> http.withObjectProperty("headers").put(name, template);
      case COOKIE -> http.withObjectProperty("cookies").put(name, template);
      case BODY -> http.withObjectProperty("body").put(escaped(name), template);
    }
  }

  /** Adds a value that the document states, which is sent as it is written. */
  void addText(Argument.Place place, String name, String text) {
    add(place, name, escaped(text));
  }

  void set(String field, JsonNode value) {
    http.set(field, value);
  }

  void basicAuth(String credentials) {
    filled.add(Argument.Place.HEADER.key("Authorization"));
    http.putObject("basicAuth").put("credentials", credentials);
  }

  void wholeBody(String template) {
    http.put("body", template);
  }

  void enable(String flag) {
    http.put(flag, true);
  }

  void encode(String argument, Map<String, Object> encoding) {
    if (!encoding.isEmpty()) {
      http.withObjectProperty("encoding").set(argument, Json.tree(new TreeMap<>(encoding)));
    }
  }

  /** Some documents tell operations apart by a fragment, or by a query that is part of the path. */
  ObjectNode finish(String server, String path) {
    String sent = path.split("#", 2)[0];
    StringBuilder url = new StringBuilder(server).append(sent.startsWith("/") ? "" : "/");
    Matcher variable = Servers.VARIABLE.matcher(sent);
    int done = 0;
    for (; variable.find(); done = variable.end()) {
      url.append(literal(sent.substring(done, variable.start())))
          .append(pathValue(variable.group(1)));
    }
    url.append(literal(sent.substring(done)));
    query.addAll(credentialsInQuery);
    if (!query.isEmpty()) {
      url.append(sent.contains("?") ? '&' : '?').append(String.join("&", query));
    }
    return http.put("url", url.toString());
  }

  private String pathValue(String written) {
    String value = pathValues.get(written);
    return value != null ? value : requireNonNull(pathValues.get(PathVariable.of(written).name()));
  }

  static String percentEncoded(String text) {
    return URLEncoder.encode(text, UTF_8).replace("+", "%20");
  }

  /**
   * A document's text must never become a placeholder, which could name any secret. Nor may its
   * backslash escape the placeholder that follows.
   */
  private static String literal(String text) {
    return text.replace("{", "%7B").replace("}", "%7D").replace("\\", "%5C");
  }

  /** Returns the template that stands for this text, if no placeholder follows it. */
  private static String escaped(String text) {
    return text.contains("{{") ? BRACES.matcher(text).replaceAll("$1$1\\\\{{") : text;
  }
}
