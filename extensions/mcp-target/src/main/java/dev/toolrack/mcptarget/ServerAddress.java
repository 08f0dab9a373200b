package dev.toolrack.mcptarget;

import dev.toolrack.DefinitionException;
import dev.toolrack.ToolCall;
import dev.toolrack.ToolException;
import dev.toolrack.json.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The URL of a server and the headers that it gets, with their secrets not yet filled in. */
record ServerAddress(SecretText url, Map<String, SecretText> headers) {
  private static final Pattern NAME = Pattern.compile("[!#$%&'*+.^_`|~0-9A-Za-z-]+");
  private static final Pattern VALUE = Pattern.compile("[\\t\\x20-\\x7e]*");
  private static final Pattern RESERVED =
      Pattern.compile(
          "(?i)accept|accept-encoding|connection|content-.*|expect|host|last-event-id|transfer-encoding|upgrade|mcp-(method|name|param-.*|protocol-version|session-id)");

  /** One call's URL and headers. It holds secrets. */
  record Filled(URI url, Map<String, String> headers) {
    @Override
    public String toString() {
      return "an MCP server's address";
    }
  }

  static ServerAddress parse(
      String url, Map<String, String> given, Function<String, DefinitionException> refuse) {
    SecretText place = new SecretText(url);
    if (place.soleSecret().isEmpty() && usable(url).isEmpty()) {
      throw refuse.apply(
          "url must be an http or https URL with no user or fragment, or one {{secret:name}} that holds it.");
    }
    Map<String, SecretText> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    given.forEach(
        (name, value) -> {
          Function<String, DefinitionException> wrong =
              problem -> refuse.apply("the header " + Json.write(name) + " " + problem);
          if (!NAME.matcher(name).matches() || RESERVED.matcher(name).matches()) {
            throw wrong.apply("cannot be set. Remove it.");
          }
          if (!VALUE.matcher(value).matches()) {
            throw wrong.apply("must be printable ASCII on one line.");
          }
          if (headers.put(name, SecretText.parse(value, wrong)) != null) {
            throw wrong.apply("is given twice, in different letter case. Keep one.");
          }
        });
    return new ServerAddress(place, headers);
  }

  private static Optional<URI> usable(String url) {
    try {
      return Optional.of(new URI(url))
          .filter(
              uri ->
                  ("http".equalsIgnoreCase(uri.getScheme())
                          || "https".equalsIgnoreCase(uri.getScheme()))
                      && uri.getHost() != null
                      && uri.getPort() <= 0xffff
                      && uri.getRawUserInfo() == null
                      && uri.getRawFragment() == null);
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  Filled fill(ToolCall call) {
    URI uri =
        usable(url.soleSecret().map(call::secretUrl).orElse(url.text()))
            .orElseThrow(
                () ->
                    new ToolException(
                        "The secret that locates the server is not an http or https URL."));
    Map<String, String> filled = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    headers.forEach(
        (name, template) -> {
          String value = template.render(secret -> call.secret(secret, uri.getHost()));
          if (!VALUE.matcher(value).matches()) {
            throw new ToolException(
                "A secret has a character that a header cannot hold. Retrying will not help.");
          }
          filled.put(name, value);
        });
    return new Filled(uri, filled);
  }

  /** Returns the origin that each secret goes to, written as the HTTP target writes it. */
  Map<String, Set<String>> secretDestinations() {
    String origin =
        url.text()
            .toLowerCase(Locale.ROOT)
            .replaceFirst("^(\\w+://[^/?]*+).*", "$1")
            .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    return Stream.concat(Stream.of(url), headers.values().stream())
        .flatMap(SecretText::secrets)
        .distinct()
        .collect(Collectors.toMap(name -> name, name -> Set.of(origin)));
  }
}
