package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the path parameters whose values have several segments, so that their slashes stay. */
final class Slashes {
  /** Azure's, GitHub's, and two that the OpenAPI Initiative's discussions gave rise to. */
  private static final List<String> EXTENSIONS =
      List.of("x-ms-skip-url-encoding", "x-multi-segment", "x-multiSegment", "x-allowReserved");

  /** The parts of a pattern in which a slash is one that a value must not have. */
  private static final Pattern EXCLUSION =
      Pattern.compile("\\[\\^(?:\\\\.|[^\\]\\\\])*+]|\\(\\?<?!(?:\\\\.|[^)\\\\])*+\\)");

  /** A resource name's format in prose, as in "Format: projects/{project}". A route is not one. */
  private static final Pattern FORMAT =
      Pattern.compile(
          "(?<![^\\s`\"'(])[a-z][A-Za-z]++/(?:\\{[\\w-]++}|\\*|\\[[A-Z_]++]|<[\\w-]++>)");

  /** URLs and Amazon's resource names have slashes too, and travel as one encoded segment. */
  private static final Pattern ONE_SEGMENT =
      Pattern.compile("(?i)\\barn\\b|:\\\\?/\\\\?/|^\\^?\\\\?/");

  private static final Pattern SAYS_ENCODED =
      Pattern.compile("(?i)(?:url|uri|percent)[- ]?(?:encod|escap)|%2F");
  private static final Pattern AFTER_VERSION = Pattern.compile("/v\\d\\w*+/\\{([^{}]++)}");

  private final Shapes shapes;
  private final Set<String> named;
  private final Set<String> seen = new HashSet<>();
  private final boolean google;
  private final boolean reservedMeansSlashes;

  Slashes(Documents documents, Shapes shapes, Set<String> named) {
    this.shapes = shapes;
    this.named = named;
    JsonNode root = documents.root();
    this.google = root.path("servers").path(0).path("url").asText().contains(".googleapis.com");
    // OpenAPI 3.2 gives allowReserved a meaning in a path, and a slash is not part of it.
    this.reservedMeansSlashes = !root.path("openapi").asText().startsWith("3.2");
  }

  /** Returns whether the slashes stay. An undeclared variable has a missing node as parameter. */
  boolean stayIn(PathVariable variable, String path, JsonNode parameter, SchemaUse use) {
    seen.add(variable.name());
    seen.add(variable.written());
    Shape shape = shapes.expanded(use.shape());
    if (!shape.admits("string")) {
      return false;
    }
    if (variable.greedy()
        || named.contains(variable.name())
        || named.contains(variable.written())) {
      return true;
    }
    for (String extension : EXTENSIONS) {
      JsonNode stated =
          parameter.has(extension)
              ? parameter.get(extension)
              : parameter.path("schema").get(extension);
      if (stated != null) {
        return stated.asBoolean();
      }
    }
    if ((reservedMeansSlashes && parameter.path("allowReserved").asBoolean())
        || isResourceName(variable, path)) {
      return true;
    }
    String description = use.description().isEmpty() ? shape.description : use.description();
    return showsSlashes(parameter, shape, description) && !SAYS_ENCODED.matcher(description).find();
  }

  /** Google's documents lose the patterns of their resource names, which follow the version. */
  private boolean isResourceName(PathVariable variable, String path) {
    if (!google) {
      return false;
    }
    Matcher first = AFTER_VERSION.matcher(path);
    return first.find() && first.group(1).equals(variable.written());
  }

  private static boolean showsSlashes(JsonNode parameter, Shape shape, String description) {
    String pattern = shape.own.path("pattern").asText();
    if (pattern.contains("/")) {
      return hasSegments(EXCLUSION.matcher(pattern).replaceAll("x"));
    }
    List<JsonNode> samples = new ArrayList<>();
    samples.add(parameter.path("example"));
    samples.add(parameter.path("x-example"));
    samples.add(parameter.path("schema").path("example"));
    samples.add(parameter.path("schema").path("default"));
    parameter.path("examples").forEach(example -> samples.add(example.path("value")));
    parameter.path("schema").path("examples").forEach(samples::add);
    shape.own.path("examples").forEach(samples::add);
    shape.own.path("enum").forEach(samples::add);
    return samples.stream().anyMatch(sample -> hasSegments(sample.asText()))
        || (description.contains("/") && FORMAT.matcher(description).find());
  }

  private static boolean hasSegments(String text) {
    return text.contains("/") && !ONE_SEGMENT.matcher(text).find();
  }

  void checkNames() {
    for (String name : named) {
      if (!seen.contains(name)) {
        throw new DefinitionException(
            "no tool has the path parameter "
                + ImportedNames.quote(name)
                + "."
                + Configuration.didYouMean(name, seen));
      }
    }
  }
}
