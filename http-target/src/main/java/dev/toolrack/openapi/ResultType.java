package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a response may hold in one place: a union of plain types, objects and arrays.
 *
 * @param arrays the type of the items of each
 * @param brief its text with no object opened
 * @param weight how many objects and arrays it has, outside the members of objects
 */
record ResultType(
    List<String> plain, List<Members> objects, List<ResultType> arrays, String brief, int weight) {
  static final ResultType UNKNOWN = plain("unknown");
  private static final int MAX_WEIGHT = 64;
  private static final int MAX_BRIEF = 200;

  /** One member of an object, whose {@code label} is what stands before the colon. */
  record Member(String label, ResultType type) {
    int length() {
      return label.length() + ": ; ".length() + type.brief.length();
    }

    boolean isLink() {
      int end = label.length() - (label.endsWith("?") ? 1 : 0);
      return label.regionMatches(true, end - 3, "url", 0, 3)
          || label.regionMatches(true, end - 4, "href", 0, 4);
    }
  }

  /** The members of one object. They are read only if some shape has room for them. */
  static final class Members {
    final List<JsonNode> parts;
    @Nullable List<Member> list;

    Members(List<JsonNode> parts) {
      this.parts = parts;
    }
  }

  static ResultType plain(String... names) {
    return new ResultType(List.of(names), List.of(), List.of(), String.join(" | ", names), 0);
  }

  static ResultType objectOf(List<JsonNode> parts) {
    return new ResultType(List.of(), List.of(new Members(parts)), List.of(), "object", 1);
  }

  static ResultType arrayOf(ResultType item) {
    return bounded(List.of(), List.of(), List.of(item));
  }

  static ResultType union(List<ResultType> types) {
    if (types.size() == 1) {
      return types.get(0);
    }
    Set<String> plain = new LinkedHashSet<>();
    Set<Members> objects = new LinkedHashSet<>();
    Set<ResultType> arrays = new LinkedHashSet<>();
    for (ResultType type : types) {
      plain.addAll(type.plain);
      objects.addAll(type.objects);
      arrays.addAll(type.arrays);
    }
    if (types.isEmpty() || plain.contains("unknown")) {
      return UNKNOWN;
    }
    if (plain.remove("null")) {
      plain.add("null");
    }
    return bounded(List.copyOf(plain), List.copyOf(objects), List.copyOf(arrays));
  }

  private static ResultType bounded(
      List<String> plain, List<Members> objects, List<ResultType> arrays) {
    int weight = objects.size();
    for (ResultType item : arrays) {
      weight += item.weight + 1;
    }
    if (weight > MAX_WEIGHT) {
      return arrays.isEmpty() && plain.isEmpty() ? plain("object") : UNKNOWN;
    }
    String brief =
        new ResultType(plain, objects, arrays, "", weight).text(members -> "object", false);
    return brief.length() > MAX_BRIEF
        ? UNKNOWN
        : new ResultType(plain, objects, arrays, brief, weight);
  }

  /** Writes it in TypeScript. The items of an array need parentheses around a union. */
  String text(Function<Members, String> object, boolean isItem) {
    Set<String> choices = new LinkedHashSet<>();
    objects.forEach(members -> choices.add(object.apply(members)));
    arrays.forEach(item -> choices.add(item.text(object, true) + "[]"));
    choices.addAll(plain);
    String text = String.join(" | ", choices);
    return isItem && choices.size() > 1 ? "(" + text + ")" : text;
  }

  /** Returns its objects and those in its arrays, once for each time that its text has them. */
  List<Members> allObjects() {
    if (arrays.isEmpty()) {
      return objects;
    }
    List<Members> all = new ArrayList<>(objects);
    arrays.forEach(item -> all.addAll(item.allObjects()));
    return all;
  }
}
