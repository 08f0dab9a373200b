package dev.toolrack.http;

import dev.toolrack.Configuration;
import dev.toolrack.InputSchema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The arguments that one tool's templates may refer to, and how each is encoded. */
record TemplateScope(InputSchema schema, Set<String> parameters, Map<String, Encoding> encodings) {
  static TemplateScope parse(Configuration http, InputSchema schema) {
    Map<String, Encoding> encodings = new HashMap<>();
    TemplateScope scope = new TemplateScope(schema, schema.parameters(), encodings);
    Configuration given = http.optionalObject("encoding").orElse(null);
    if (given != null) {
      for (String name : given.fields()) {
        if (scope.pathOf(name) == null) {
          throw given.refuse(name, "is not a parameter." + scope.advice(name));
        }
        given.optionalObject(name).ifPresent(e -> encodings.put(name, Encoding.parse(e, name)));
      }
    }
    return scope;
  }

  /** Returns the steps to a value, or null if the schema does not provide for it. */
  @Nullable List<String> pathOf(String name) {
    // A declared name wins, so that a parameter may have a dot in its name.
    if (parameters.contains(name)) {
      return List.of(name);
    }
    List<String> path = List.of(name.split("\\.", -1));
    return schema.declares(path) ? path : null;
  }

  /** Returns the fix for a name that is not declared. */
  String advice(String name) {
    if (name.contains(":")) {
      return " For other values, write {{secret:name}} or {{caller:name}}.";
    }
    String first = name.split("\\.", -1)[0];
    String nearest = parameters.contains(first) ? "" : Configuration.didYouMean(first, parameters);
    return nearest.isEmpty() ? " Declare it in inputSchema." : nearest;
  }
}
