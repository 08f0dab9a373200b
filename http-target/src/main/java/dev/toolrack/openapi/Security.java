package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import dev.toolrack.json.Json;
import dev.toolrack.json.Nodes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses each operation's security schemes, and sends a named secret for each. */
final class Security {
  private static final Pattern SECRET = Pattern.compile("\\{\\{\\s*secret\\s*:\\s*([^}\\s]+)");

  /** Where a scheme's secret goes. A Basic one has no prefix. */
  private record Scheme(
      Argument.Place place, String name, @Nullable String prefix, String advice, Kind kind) {}

  private enum Kind {
    TOKEN,
    OAUTH,
    PASSWORD,
    COOKIE
  }

  private final JsonNode root;
  private final Settings settings;
  private final Map<String, Scheme> schemes = new HashMap<>();
  private final Map<String, JsonNode> oauthSchemes = new HashMap<>();
  private final Map<String, String> secretNames = new HashMap<>();

  /** The schemes that the host named, and then those that some operation cannot do without. */
  private final Set<String> inUse = new HashSet<>();

  private final Set<List<List<String>>> notedChoices = new HashSet<>();

  Security(Documents documents, Settings settings, List<Operation> operations) {
    this.root = documents.root();
    this.settings = settings;
    JsonNode declared = root.path("components").path("securitySchemes");
    Set<String> names =
        new TreeSet<>(declared.properties().stream().map(Map.Entry::getKey).toList());
    Set<String> taken = new HashSet<>();
    for (String name : names) {
      Scheme scheme = read(documents, declared.path(name));
      if (scheme != null) {
        schemes.put(name, scheme);
        if (scheme.kind == Kind.OAUTH) {
          oauthSchemes.put(name, documents.resolve(declared.path(name)));
        }
        secretNames.put(
            name,
            ImportedNames.unique(
                ImportedNames.legal(ImportedNames.snakeCase(settings.slug + "_" + name)), taken));
      }
    }
    for (String name : settings.secrets.keySet()) {
      if (!schemes.containsKey(name)) {
        String hint = Configuration.didYouMean(name, schemes.keySet());
        throw new DefinitionException(
            "the document has no security scheme "
                + ImportedNames.quote(name)
                + " that takes a secret."
                + (hint.isEmpty() ? " To send one all the same, add a header." : hint));
      }
    }
    secretNames.putAll(settings.secrets);
    inUse.addAll(settings.secrets.keySet());
    List<List<List<String>>> offers = operations.stream().map(this::alternatives).toList();
    offers.stream().filter(offer -> offer.size() == 1).forEach(offer -> inUse.addAll(offer.get(0)));
    offers.forEach(offer -> inUse.addAll(Objects.requireNonNullElse(choose(offer), List.of())));
  }

  private static @Nullable Scheme read(Documents documents, JsonNode reference) {
    JsonNode json;
    try {
      json = documents.resolve(reference);
    } catch (UnusableException e) {
      return null; // each operation that needs it gets a note
    }
    String type = json.path("type").asText().toLowerCase(Locale.ROOT);
    String name = json.path("name").asText();
    Argument.Place place = Argument.Place.named(json.path("in").asText());
    return switch (type.equals("http")
        ? json.path("scheme").asText().toLowerCase(Locale.ROOT)
        : type) {
      case "basic" ->
          new Scheme(
              Argument.Place.HEADER,
              "Authorization",
              null,
              "a user name, a colon and a password",
              Kind.PASSWORD);
      case "bearer", "oauth2", "openidconnect" ->
          new Scheme(
              Argument.Place.HEADER,
              "Authorization",
              "Bearer ",
              "a bearer token",
              type.equals("oauth2") || type.equals("openidconnect") ? Kind.OAUTH : Kind.TOKEN);
      case "apikey" ->
          name.isEmpty() || place == null || !place.takesCredentials()
              ? null
              : new Scheme(
                  place,
                  name,
                  "",
                  "the whole value of the "
                      + place.label()
                      + " parameter "
                      + ImportedNames.quote(name),
                  place == Argument.Place.COOKIE || name.equalsIgnoreCase("Cookie")
                      ? Kind.COOKIE
                      : Kind.TOKEN);
      default -> null;
    };
  }

  private List<List<String>> alternatives(Operation operation) {
    JsonNode stated = (operation.json().has("security") ? operation.json() : root).path("security");
    if (stated.isMissingNode()) {
      // Many documents declare a scheme and never say where it applies.
      return List.of(List.copyOf(settings.secrets.keySet()));
    }
    List<List<String>> all =
        Nodes.values(stated)
            .map(one -> one.properties().stream().map(Map.Entry::getKey).toList())
            .toList();
    return all.isEmpty() ? List.of(List.of()) : all;
  }

  /**
   * Prefers what the host named, then what is sent anyway, then nothing, then the first. A session
   * cookie expires and needs a login, so any other credential goes before it. A token goes before a
   * password, which usually opens more.
   */
  private @Nullable List<String> choose(List<List<String>> alternatives) {
    List<List<String>> usable =
        alternatives.stream().filter(schemes.keySet()::containsAll).toList();
    if (usable.size() < 2) {
      return usable.isEmpty() ? null : usable.get(0);
    }
    boolean needsNoCookie =
        usable.stream().anyMatch(names -> !names.isEmpty() && !has(names, Kind.COOKIE));
    boolean takesToken = usable.stream().anyMatch(names -> has(names, Kind.TOKEN));
    return usable.stream()
        .filter(names -> rank(names) == 0 || !(needsNoCookie && has(names, Kind.COOKIE)))
        .min(
            Comparator.comparingInt(this::rank)
                .thenComparing(names -> takesToken && has(names, Kind.PASSWORD)))
        .orElse(null);
  }

  private boolean has(List<String> names, Kind kind) {
    return names.stream().anyMatch(name -> requireNonNull(schemes.get(name)).kind == kind);
  }

  /**
   * The first needs no note. Each set of alternatives is noted once, since most documents have one
   * for all operations.
   */
  private void noteChoice(
      List<String> chosen, List<List<String>> alternatives, Consumer<String> note) {
    List<String> others =
        alternatives.stream()
            .filter(
                names ->
                    !names.isEmpty()
                        && !names.equals(chosen)
                        && schemes.keySet().containsAll(names))
            .map(Security::quoted)
            .distinct()
            .toList();
    if (!chosen.isEmpty()
        && !others.isEmpty()
        && !chosen.equals(alternatives.get(0))
        && rank(chosen) > 0
        && notedChoices.add(alternatives)) {
      note.accept(
          "the security scheme "
              + quoted(chosen)
              + " is used rather than "
              + String.join(" or ", others)
              + ". To choose another, name its secret");
    }
  }

  private static String quoted(List<String> names) {
    return names.stream().map(ImportedNames::quote).collect(Collectors.joining(" with "));
  }

  private int rank(List<String> names) {
    if (names.isEmpty()) {
      return 2;
    }
    return names.stream().anyMatch(settings.secrets::containsKey)
        ? 0
        : inUse.containsAll(names) ? 1 : 3;
  }

  /** Adds the host's headers and the credentials, and returns the secrets that they need. */
  Map<String, String> apply(Operation operation, HttpConfiguration request, Consumer<String> note) {
    Map<String, String> needed = new HashMap<>();
    settings.headers.forEach(
        (header, template) -> {
          request.add(Argument.Place.HEADER, header, template);
          SECRET
              .matcher(template)
              .results()
              .forEach(m -> needed.put(m.group(1), "what the header " + header + " needs"));
        });
    List<List<String>> alternatives = alternatives(operation);
    List<String> chosen = choose(alternatives);
    if (chosen == null) {
      note.accept(
          "no secret is sent for "
              + Json.write(alternatives.get(0))
              + ", since only API keys, Basic and bearer schemes that the document defines take one");
      chosen = alternatives.get(0).stream().filter(schemes::containsKey).toList();
    } else if (alternatives.size() > 1) {
      noteChoice(chosen, alternatives, note);
    }
    for (String name : chosen) {
      Scheme scheme = requireNonNull(schemes.get(name));
      String secret = requireNonNull(secretNames.get(name));
      if (request.has(scheme.place, scheme.name)) {
        if (!settings.headers.containsKey(scheme.name)) {
          note.accept(
              "the scheme "
                  + ImportedNames.quote(name)
                  + " is left out, since another fills its place");
        }
        continue;
      }
      if (scheme.prefix == null) {
        request.basicAuth("{{secret:" + secret + "}}");
      } else {
        request.add(scheme.place, scheme.name, scheme.prefix + "{{secret:" + secret + "}}");
      }
      needed.put(secret, scheme.advice);
    }
    return needed;
  }

  /** Returns whether a parameter is where some scheme puts its credential. */
  boolean isCredential(Argument.Place place, String name) {
    return schemes.values().stream()
        .anyMatch(scheme -> place.key(name).equals(scheme.place.key(scheme.name)));
  }

  /** Makes a credential of a parameter that repeats a scheme which the operation does not state. */
  Map<String, String> applyTo(Argument.Place place, String name, HttpConfiguration request) {
    String chosen =
        schemes.keySet().stream()
            .sorted()
            .filter(
                n -> {
                  Scheme scheme = requireNonNull(schemes.get(n));
                  return "".equals(scheme.prefix)
                      && place.key(name).equals(scheme.place.key(scheme.name));
                })
            .findFirst()
            .orElse(null);
    if (chosen == null) {
      return Map.of();
    }
    String secret = requireNonNull(secretNames.get(chosen));
    request.add(place, name, "{{secret:" + secret + "}}");
    return Map.of(secret, requireNonNull(schemes.get(chosen)).advice);
  }

  /** Notes the OAuth schemes whose secrets an imported operation sends. */
  void addFlows(Operation operation, Set<String> sent, String server, OAuthFlows flows) {
    List<String> chosen = Objects.requireNonNullElse(choose(alternatives(operation)), List.of());
    JsonNode stated = (operation.json().has("security") ? operation.json() : root).path("security");
    for (String name : chosen) {
      JsonNode scheme = oauthSchemes.get(name);
      String secret = requireNonNull(secretNames.get(name));
      if (scheme != null && sent.contains(secret)) {
        flows.add(
            secret,
            scheme,
            stated.path(alternatives(operation).indexOf(chosen)).path(name),
            server);
      }
    }
  }
}
