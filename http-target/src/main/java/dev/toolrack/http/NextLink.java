package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.URI;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a server's link to the next page differs from the request. Only its path and query are used,
 * so a link can never send a call to another server.
 *
 * @param path the link's, or empty if the request's own will do
 * @param set the pairs of the query that are new or changed, as they were encoded
 * @param dropped the names of the client's pairs that must not be sent with them
 */
record NextLink(String path, List<String> set, List<String> dropped) {

  /** Returns empty if the link cannot be trusted to mean the same on this server. */
  static Optional<NextLink> of(URI request, URI link, ParameterNames names) {
    if (link.isOpaque()) {
      return Optional.empty();
    }
    Map<String, List<String>> sent = pairsOf(request);
    Map<String, List<String>> wanted = pairsOf(link);
    List<String> set = new ArrayList<>();
    wanted.forEach(
        (name, pairs) -> {
          if (!valuesOf(pairs).equals(valuesOf(sent.getOrDefault(name, List.of())))) {
            set.addAll(pairs);
          }
        });
    // GitHub links from /repos/o/r/issues to /repositories/1/issues, and a gateway may add a
    // prefix.
    boolean samePlace =
        link.getRawPath().equals(request.getRawPath())
            || (!set.isEmpty() && lastSegment(link).equals(lastSegment(request)));
    if (!samePlace && !request.getHost().equalsIgnoreCase(link.getHost())) {
      return Optional.empty();
    }
    // A cursor may stand for the filters, and Shopify refuses to get both. A number stands for
    // none.
    boolean hasCursor =
        !samePlace || !valuesOf(set).stream().allMatch(value -> value.matches("\\d*"));
    List<String> dropped =
        sent.keySet().stream()
            .filter(name -> hasCursor && !wanted.containsKey(name))
            .filter(
                name ->
                    names.pairNamed(name).map(pair -> names.argumentOf(pair.value())).isPresent())
            .toList();
    return Optional.of(new NextLink(samePlace ? "" : link.getRawPath(), List.copyOf(set), dropped));
  }

  /** A server may mean a space by it, or a plus. Only the link's own bytes are sure to be right. */
  boolean hasPlus() {
    return set.stream().anyMatch(pair -> pair.contains("+"));
  }

  boolean changesNothing() {
    return path.isEmpty() && set.isEmpty();
  }

  /**
   * Whether it would replace a value that is the host's: a secret, a caller's or a fixed argument.
   */
  boolean overridesHost(ParameterNames names, Set<String> fixedArguments) {
    return set.stream()
        .flatMap(pair -> names.pairNamed(nameOf(pair)).map(Pairs.Pair::value).stream())
        .flatMap(value -> value.placeholders().stream())
        .anyMatch(
            source -> source.path().isEmpty() || fixedArguments.contains(source.path().get(0)));
  }

  /**
   * Returns the client's arguments changed to make this request, if the tool has parameters for it.
   */
  Optional<ObjectNode> toArguments(ObjectNode arguments, ParameterNames names) {
    if (!path.isEmpty() || set.stream().map(NextLink::nameOf).distinct().count() < set.size()) {
      return Optional.empty();
    }
    for (String pair : set) {
      String argument = argumentFor(nameOf(pair), names);
      JsonNode value =
          argument == null ? null : names.valueOf(argument, valueOf(pair)).orElse(null);
      if (value == null) {
        return Optional.empty();
      }
      arguments.set(argument, value);
    }
    for (String name : dropped) {
      String argument = argumentFor(name, names);
      if (argument != null && !names.canLeaveOut(argument)) {
        return Optional.empty();
      }
      arguments.remove(argument);
    }
    return Optional.of(arguments);
  }

  private static @Nullable String argumentFor(String name, ParameterNames names) {
    return names.pairNamed(name).map(pair -> names.argumentOf(pair.value())).orElse(null);
  }

  /** A model has to copy this, so it is kept short. An encoded URL has no spaces. */
  String toCursor() {
    return String.join(
        " ",
        path,
        String.join("&", set),
        dropped.stream().map(PercentEncoding::value).collect(Collectors.joining("&")));
  }

  static NextLink fromCursor(String cursor) {
    String[] parts = cursor.split(" ", -1);
    return new NextLink(
        parts[0], split(parts[1]), split(parts[2]).stream().map(NextLink::decode).toList());
  }

  /** Returns the URL of the next page, with the request's own origin and credentials. */
  URI applyTo(URI request) {
    Map<String, List<String>> pairs = pairsOf(request);
    dropped.forEach(pairs::remove);
    set.forEach(pair -> pairs.remove(nameOf(pair)));
    String query =
        Stream.concat(pairs.values().stream().flatMap(List::stream), set.stream())
            .collect(Collectors.joining("&"));
    return URI.create(
        ServerUrls.origin(request)
            + (path.isEmpty() ? request.getRawPath() : path)
            + (query.isEmpty() ? "" : "?" + query));
  }

  private static Map<String, List<String>> pairsOf(URI url) {
    return split(Objects.toString(url.getRawQuery(), "")).stream()
        .collect(Collectors.groupingBy(NextLink::nameOf, LinkedHashMap::new, Collectors.toList()));
  }

  private static List<String> split(String query) {
    return Stream.of(query.split("&", -1)).filter(pair -> !pair.isEmpty()).toList();
  }

  private static String lastSegment(URI url) {
    String[] segments = url.getPath().replaceFirst("/$", "").split("/", -1);
    return segments[segments.length - 1];
  }

  private static String nameOf(String pair) {
    return decode(pair.split("=", 2)[0]);
  }

  private static String valueOf(String pair) {
    return pair.contains("=") ? decode(pair.split("=", 2)[1]) : "";
  }

  private static List<String> valuesOf(List<String> pairs) {
    return pairs.stream().map(NextLink::valueOf).toList();
  }

  private static String decode(String text) {
    return URLDecoder.decode(text, UTF_8);
  }
}
