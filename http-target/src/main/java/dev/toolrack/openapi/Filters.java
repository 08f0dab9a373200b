package dev.toolrack.openapi;

import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Chooses operations. One passes if, for each kind that has values, it matches one of them. */
final class Filters {
  enum Kind {
    TAG("tag"),
    METHOD("method"),
    PATH("path"),
    OPERATION_ID("operation id");

    private final String label;

    Kind(String label) {
      this.label = label;
    }

    List<String> valuesOf(Operation operation) {
      return switch (this) {
        case TAG -> operation.tags();
        case METHOD -> List.of(operation.method());
        case PATH -> List.of(operation.path());
        case OPERATION_ID -> List.of(operation.id());
      };
    }

    boolean matches(String wanted, Operation operation) {
      return switch (this) {
        case METHOD -> wanted.equalsIgnoreCase(operation.method());
        case PATH ->
            isAtOrBelow(operation.path(), wanted)
                || isAtOrBelow(operation.path().split("[?#]", 2)[0], wanted);
        default -> valuesOf(operation).contains(wanted);
      };
    }
  }

  private final Map<Kind, List<String>> wanted = new EnumMap<>(Kind.class);

  void add(Kind kind, String... values) {
    List.of(values)
        .forEach(value -> wanted.computeIfAbsent(kind, k -> new ArrayList<>()).add(value));
  }

  /**
   * Refuses a filter that matches nothing: importing again would remove tools for a typing error.
   */
  List<Operation> choose(List<Operation> all) {
    List<Operation> chosen = new ArrayList<>(all);
    wanted.forEach(
        (kind, values) -> {
          for (String value : values) {
            if (all.stream().noneMatch(operation -> kind.matches(value, operation))) {
              List<String> known =
                  all.stream().flatMap(o -> kind.valuesOf(o).stream()).distinct().toList();
              throw new DefinitionException(
                  "no operation has the "
                      + kind.label
                      + " "
                      + ImportedNames.quote(value)
                      + "."
                      + Configuration.didYouMean(value, known));
            }
          }
          chosen.removeIf(operation -> values.stream().noneMatch(v -> kind.matches(v, operation)));
        });
    if (chosen.isEmpty() && !wanted.isEmpty()) {
      throw new DefinitionException("no operation passes all of the filters. Drop one of them.");
    }
    return chosen;
  }

  private static boolean isAtOrBelow(String path, String pattern) {
    List<String> have = segments(path);
    List<String> want = segments(pattern);
    return want.size() <= have.size()
        && IntStream.range(0, want.size())
            .allMatch(i -> want.get(i).equals("*") || want.get(i).equals(have.get(i)));
  }

  private static List<String> segments(String path) {
    return Stream.of(path.split("/", -1)).filter(segment -> !segment.isEmpty()).toList();
  }
}
