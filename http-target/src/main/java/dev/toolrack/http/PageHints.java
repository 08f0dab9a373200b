package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.http.HttpHeaders;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an answer says of the rest of its list, in the headers and fields that APIs use for it. */
record PageHints(HttpHeaders headers, List<Next> named, Envelope envelope) {
  private static final List<String> TELLING =
      List.of("next", "total", "page", "count", "more", "continuation", "locator");
  private static final Pattern LINK =
      Pattern.compile("<([^<>]*+)>((?:[^,\"<]++|\"[^\"]*+\"){0,20}+)");
  private static final Pattern LINK_PARAMETER =
      Pattern.compile(";\\s*+([\\w*-]++)\\s*+=\\s*+(?:\"([^\"]*+)\"|([^;\\s]*+))");
  private static final Pattern RANGE =
      Pattern.compile("(?!bytes)(?:\\w+[ =])?\\d+-(\\d{1,15})/(\\d{1,15}|\\*)");
  private static final Pattern BACK_LINK =
      Pattern.compile("(?i)rel\\s*=\\s*\"?(prev|first|last|next)");
  private static final Pattern COUNT = Pattern.compile("\\d{1,15}");

  // These match folded names.
  private static final Pattern NEXT =
      Pattern.compile(
          "(xms|x|odata)?(pagination|paging)?"
              + "(next(page|records|results)?(url|uri|link|href|cursor|token|marker|offset|after|startingafter|page|key)?|continuation(token)?)"
              + "|sforcelocator");
  private static final Pattern TOTAL =
      Pattern.compile(
          "x?(wp|pagination|paging)?(total|total(count|results|items|records|elements|entries)|(record|item)count)");
  private static final Pattern PAGES =
      Pattern.compile("x?(wp|pagination|paging)?(totalpages|pagecount|lastpage)");
  private static final Pattern PAGE =
      Pattern.compile("x(pagination|paging)?(current)?page(number)?");
  private static final Pattern MORE = Pattern.compile("x?(pagination)?has(more|next|nextpage)");

  /** A pointer to the next page, under the folded name that it came with. */
  record Next(String name, String value) {
    boolean isUrl() {
      return name.equals("link")
          || value.matches("(?is)https?://.*")
          || (value.matches("(?s)[/?].*") && !name.matches(".*(cursor|token|marker|key)"));
    }
  }

  /** Returns null for an answer that says nothing of pages, as most do. */
  static @Nullable PageHints of(HttpHeaders headers, Envelope envelope) {
    List<Next> named = new ArrayList<>();
    for (Map.Entry<String, List<String>> header : headers.map().entrySet()) {
      String name = header.getKey().toLowerCase(Locale.ROOT);
      if (name.equals("link")
          || name.equals("content-range")
          || TELLING.stream().anyMatch(name::contains)) {
        named.add(new Next(ParameterNames.fold(name), header.getValue().get(0)));
      }
    }
    // A body is Unicode, where a header has one character for each byte.
    envelope
        .hints()
        .forEach(
            (name, value) ->
                named.add(
                    new Next(
                        name,
                        value.matches("(?is)(https?:)?[/?].*")
                            ? new String(value.getBytes(UTF_8), StandardCharsets.ISO_8859_1)
                            : value)));
    return named.isEmpty() && envelope.counts().isEmpty()
        ? null
        : new PageHints(headers, named, envelope);
  }

  /** Adds the body's counts, for a tool whose parameters show that it reads a list in pages. */
  PageHints withCountsOfTheBody() {
    List<Next> all = new ArrayList<>(named);
    envelope.counts().forEach((name, value) -> all.add(new Next("x" + name, value)));
    return new PageHints(headers, all, envelope);
  }

  /** Returns the pointers, the most reliable first. */
  List<Next> next() {
    if (first(MORE).filter("false"::equalsIgnoreCase).isPresent()) {
      return List.of();
    }
    List<Next> found = new ArrayList<>();
    for (String header : headers.allValues("Link")) {
      LINK.matcher(header)
          .results()
          .filter(link -> isNext(link.group(2)))
          .forEach(link -> found.add(new Next("link", link.group(1).strip())));
    }
    all(NEXT).filter(next -> !next.value.matches("|null|true|false|0|-1")).forEach(found::add);
    return found;
  }

  /** Sentry always sends a next link, and says with {@code results} whether it leads to any. */
  private static boolean isNext(String parameters) {
    Map<String, String> byName = new HashMap<>();
    LINK_PARAMETER
        .matcher(parameters.toLowerCase(Locale.ROOT))
        .results()
        .forEach(p -> byName.putIfAbsent(p.group(1), p.group(2) != null ? p.group(2) : p.group(3)));
    return List.of(byName.getOrDefault("rel", "").split("\\s+", -1)).contains("next")
        && !"false".equals(byName.get("results"));
  }

  /** Whether the server is one that points to a next page when there is one. */
  boolean marksTheEnd() {
    return first(MORE).filter("false"::equalsIgnoreCase).isPresent()
        || first(NEXT).isPresent()
        || headers.allValues("Link").stream().anyMatch(BACK_LINK.asPredicate());
  }

  boolean saysThereIsMore() {
    return first(MORE).filter("true"::equalsIgnoreCase).isPresent();
  }

  Optional<Long> total() {
    return count(TOTAL).or(() -> range(2));
  }

  Optional<Long> pageCount() {
    return count(PAGES);
  }

  Optional<Long> pageNumber() {
    return count(PAGE);
  }

  /** Returns the index of the last item sent, from a {@code Content-Range} of items. */
  Optional<Long> lastIndex() {
    return range(1);
  }

  private Optional<Long> range(int group) {
    return headers
        .firstValue("Content-Range")
        .map(RANGE::matcher)
        .filter(Matcher::matches)
        .map(range -> range.group(group))
        .filter(COUNT.asMatchPredicate())
        .map(Long::valueOf);
  }

  private Optional<Long> count(Pattern names) {
    return first(names).filter(COUNT.asMatchPredicate()).map(Long::valueOf);
  }

  private Optional<String> first(Pattern names) {
    return all(names).map(Next::value).findFirst();
  }

  private Stream<Next> all(Pattern names) {
    return named.stream().filter(hint -> names.matcher(hint.name).matches());
  }
}
