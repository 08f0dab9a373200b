package dev.toolrack.openapi;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the kinds of recursion that would make a tool impossible to call. */
final class SchemaLoops {
  private SchemaLoops() {}

  /** Returns whether an alternative is its owner again, which no validator can judge. */
  static boolean isOwnAlternative(Shape owner, Shape.Edge alternative) {
    return leadsTo(owner, alternative, shape -> shape.under("anyOf"));
  }

  /** Returns the required properties that require their owner again, as no finite value can. */
  static Set<String> endlessRequirements(Shape owner) {
    return required(owner)
        .filter(edge -> leadsTo(owner, edge, SchemaLoops::required))
        .map(Shape.Edge::key)
        .collect(Collectors.toSet());
  }

  private static Stream<Shape.Edge> required(Shape shape) {
    return shape.nullable || shape.types().size() > 1
        ? Stream.empty()
        : shape
            .under("properties")
            .filter(edge -> shape.required.contains(edge.key()) && !edge.use().nullable());
  }

  private static boolean leadsTo(
      Shape goal, Shape.Edge start, Function<Shape, Stream<Shape.Edge>> onward) {
    Set<Shape> seen = new HashSet<>();
    Deque<Shape.Edge> pending = new ArrayDeque<>(List.of(start));
    for (Shape.Edge edge = pending.poll(); edge != null; edge = pending.poll()) {
      if (seen.add(edge.use().shape())) {
        onward.apply(edge.use().shape()).forEach(pending::add);
      }
    }
    return seen.contains(goal);
  }
}
