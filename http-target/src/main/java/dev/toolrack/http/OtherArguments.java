package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds the arguments that a schema does not declare, for a body that takes them too.
 *
 * @param declared the parameters of the schema
 * @param members the names that the body already uses
 */
record OtherArguments(Set<String> declared, Set<String> members) {
  static OtherArguments besides(JsonNode body, TemplateField field) {
    return new OtherArguments(
        field.scope().parameters(),
        body.properties().stream()
            .map(member -> Template.parse(member.getKey(), field).asName(field))
            .collect(Collectors.toUnmodifiableSet()));
  }

  List<Placeholder> in(PlaceholderValues values) {
    List<Placeholder> others = new ArrayList<>();
    for (Map.Entry<String, JsonNode> argument : values.arguments().properties()) {
      String name = argument.getKey();
      if (!declared.contains(name)) {
        Placeholder source =
            new Placeholder(Placeholder.Kind.ARGUMENT, name, List.of(name), Encoding.NONE);
        if (members.contains(name)) {
          throw source.refuse("has a name that the request uses for something else");
        }
        others.add(source);
      }
    }
    return others;
  }

  /** Returns the fields of a form or multipart body, followed by this call's other arguments. */
  Pairs after(Pairs fields, Escape escape, PlaceholderValues values) {
    List<Pairs.Pair> all = new ArrayList<>(fields.pairs());
    for (Placeholder other : in(values)) {
      String name = escape.apply(other.name(), other);
      // Servers read "Key" and "key[]" as "key", which may hold a secret.
      String stem = other.name().split("\\[", 2)[0];
      if (stem.isEmpty() || members.stream().anyMatch(stem::equalsIgnoreCase)) {
        throw other.refuse("has a name that is empty, or that the request uses for something else");
      }
      all.add(new Pairs.Pair(name, new Template(List.of("", ""), List.of(other)), escape));
    }
    return Pairs.of(all);
  }
}
