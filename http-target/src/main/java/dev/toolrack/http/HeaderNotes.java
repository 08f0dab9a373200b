package dev.toolrack.http;

import dev.toolrack.Configuration;
import dev.toolrack.json.Json;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * What a model would get wrong without an answer's headers, paging aside. A note shows no origin.
 *
 * @param chosen the tool's {@code responseHeaders}
 */
record HeaderNotes(List<String> chosen) {
  private static final Set<String> CREDENTIALS =
      Set.of("set-cookie", "set-cookie2", "authorization", "proxy-authorization");
  private static final Pattern CHALLENGE =
      Pattern.compile(
          "(?i)(?<![\\w-])(error|error_description|scope)\\s*=\\s*(\"(?:[^\"\\\\]++|\\\\.){0,100}+\"|[^\\s,]+)");
  private static final List<String> PLACES =
      List.of(
          "Location",
          "Operation-Location",
          "Azure-AsyncOperation",
          "OData-EntityId",
          "Content-Location");
  private static final List<String> IDS =
      List.of(
          "X-RestLi-Id",
          "X-LinkedIn-Id",
          "X-Message-Id",
          "X-Resource-Id",
          "X-Entity-Id",
          "X-Object-Id",
          "X-Job-Id",
          "X-Task-Id");
  private static final List<String> OF_HEAD =
      List.of("Content-Type", "Content-Length", "Content-Disposition", "Last-Modified", "ETag");

  static HeaderNotes parse(Configuration http) {
    List<String> names = http.strings("responseHeaders");
    for (String name : names) {
      if (!TextHeader.isName(name) || isCredential(name)) {
        throw http.refuse(
            "responseHeaders",
            "must name headers that hold no credential. Remove " + Json.write(name) + ".");
      }
    }
    return new HeaderNotes(names);
  }

  static boolean isCredential(String header) {
    return CREDENTIALS.contains(header.toLowerCase(Locale.ROOT));
  }

  /** Returns one sentence or header for each line of the note. */
  List<String> of(Method method, int status, HttpHeaders headers) {
    List<String> lines = new ArrayList<>();
    Set<String> shown = new LinkedHashSet<>();
    if (status / 100 == 2) {
      outcome(status, headers).ifPresent(lines::add);
      shown.addAll(status == 201 || status == 202 ? IDS : List.of());
      shown.addAll(method == Method.HEAD ? OF_HEAD : List.of());
    }
    Backoff.requestedBy(status, headers)
        .filter(wait -> !wait.isZero())
        .ifPresent(
            wait ->
                lines.add(
                    "The server asks for a wait of "
                        + Backoff.seconds(wait)
                        + " s before you try again."));
    if (status == 401 || status == 403) {
      challenge(headers).ifPresent(lines::add);
    } else if (status == 407) {
      lines.add("The host's proxy wants credentials. Retrying will not help.");
    } else if (status == 405 || method == Method.OPTIONS) {
      shown.add("Allow");
    } else if (status == 206 || status == 416) {
      shown.add("Content-Range");
    }
    for (String name : chosen) {
      if (shown.stream().noneMatch(name::equalsIgnoreCase)) {
        shown.add(name);
      }
    }
    for (String name : shown) {
      List<String> values = headers.allValues(name);
      if (!values.isEmpty()) {
        lines.add(name + ": " + ServerUrls.textForModel(String.join(", ", values)));
      }
    }
    return lines;
  }

  private static Optional<String> outcome(int status, HttpHeaders headers) {
    boolean isNew = status == 201 || status == 202;
    Optional<String> place =
        (isNew ? PLACES : PLACES.subList(0, 1))
            .stream()
                .flatMap(name -> headers.firstValue(name).stream())
                .map(ServerUrls::forModel)
                .filter(path -> !path.isEmpty())
                .findFirst();
    if (status == 202) {
      return Optional.of(
          "Accepted, but not finished yet."
              + place.map(path -> " Its status is at " + path).orElse(""));
    }
    return place.map(path -> (isNew ? "Created: " : "Location: ") + path);
  }

  /** Leaves out the realm and the rest, which name servers. */
  private static Optional<String> challenge(HttpHeaders headers) {
    String reasons =
        CHALLENGE
            .matcher(String.join(", ", headers.allValues("WWW-Authenticate")))
            .results()
            .map(reason -> reason.group(1) + "=" + ServerUrls.textForModel(reason.group(2)))
            .collect(Collectors.joining(", "));
    return reasons.isEmpty() ? Optional.empty() : Optional.of("The server's reason: " + reasons);
  }
}
