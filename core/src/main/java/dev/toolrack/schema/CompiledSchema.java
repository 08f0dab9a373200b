package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.schema.cost.WorkBudget;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A checked schema, ready for calls. Thread-safe. Checking a value throws {@link
 * TooCostlyException} if it takes more work than about a second's.
 */
public final class CompiledSchema {
  private final List<SchemaNode> nodes;
  private final SchemaNode root;

  private final boolean admitsStrangers;
  private volatile @Nullable VertxCheck vertx;

  /**
   * The arguments to go on with, which are usable only if there are no faults.
   *
   * @param droppedNulls the path of each null that repair took for an absent property
   */
  public record Prepared(JsonNode arguments, List<Fault> faults, List<List<String>> droppedNulls) {}

  CompiledSchema(List<SchemaNode> nodes) {
    this.nodes = List.copyOf(nodes);
    this.root = nodes.get(0);
    this.admitsStrangers = nodes.stream().anyMatch(NearMisses::admitsStrangers);
  }

  /**
   * Checks and compiles a schema, which it goes on sharing.
   *
   * @throws SchemaException naming the keyword and its place
   */
  public static CompiledSchema compile(JsonNode schema) {
    return compile(schema, false);
  }

  /** Like {@link #compile(JsonNode)}, with the formats that we know as rules if asked. */
  public static CompiledSchema compile(JsonNode schema, boolean assertsFormats) {
    if (!"object".equals(schema.path("type").textValue())) {
      throw new SchemaException(
          "must describe an object, as every model API requires. Give it \"type\": \"object\", and"
              + " list the parameters under \"properties\".");
    }
    try {
      SchemaDraft dialect = SchemaDraft.of(schema, SchemaDraft.DRAFT_2020_12, SchemaPlace.ROOT);
      Metaschema.check(schema, dialect, SchemaPlace.ROOT);
      List<SchemaNode> nodes = new SchemaParser(schema, dialect, assertsFormats).parse();
      // Draft 7 ignores a type beside $ref, but arguments are an object all the same.
      nodes.get(0).types &= Types.OBJECT;
      nodes.get(0).admitted &= Types.OBJECT;
      CompiledSchema compiled = new CompiledSchema(nodes);
      Defaults.index(nodes, new QuickCheck(compiled, new WorkBudget())::accepts);
      return compiled;
    } catch (StackOverflowError | TooCostlyException e) {
      throw new SchemaException("is too deeply nested or too costly to check. Simplify it.");
    }
  }

  /** Returns the JSON that was compiled, which must not be changed. */
  public JsonNode source() {
    return root.source;
  }

  SchemaNode root() {
    return root;
  }

  VertxCheck vertx() {
    VertxCheck check = vertx;
    if (check == null) {
      check = new VertxCheck(nodes);
      vertx = check;
    }
    return check;
  }

  /** Returns why a value is invalid, or nothing. */
  public List<Fault> validate(JsonNode value) {
    return validate(root, value, Set.of());
  }

  List<Fault> validate(SchemaNode node, JsonNode value, Set<String> hidden) {
    try {
      WorkBudget budget = new WorkBudget();
      if (new QuickCheck(this, budget).accepts(node, value)
          || isAcceptedByVertx(node, value, budget)) {
        return List.of();
      }
      return new Explainer(this, hidden).faults(node, value);
    } catch (StackOverflowError e) {
      throw new TooCostlyException();
    }
  }

  /** Vert.x has the last word on a rejection, unless the value is too large for it to finish. */
  private boolean isAcceptedByVertx(SchemaNode node, JsonNode value, WorkBudget budget) {
    try {
      return node.unusual == null && vertx().accepts(node, value, budget);
    } catch (TooCostlyException e) {
      return false;
    }
  }

  /**
   * Repairs arguments, adds the fixed ones and the defaults, and validates the outcome.
   *
   * @param sent is changed in place
   * @param maxDepth bounds the nesting of JSON that was sent inside a string
   */
  public Prepared prepare(
      JsonNode sent, Map<String, JsonNode> fixed, boolean repair, int maxDepth) {
    try {
      WorkBudget budget = new WorkBudget();
      Defaults defaults = new Defaults(budget);
      complete(sent, fixed, defaults);
      // Valid arguments can skip repair, unless an integer among them is written as a decimal.
      QuickCheck quick = new QuickCheck(this, budget);
      if (quick.accepts(root, sent) && !(repair && quick.sawIntegerAsDecimal)) {
        return new Prepared(sent, nearMisses(sent, fixed, defaults, budget), List.of());
      }
      JsonNode arguments = sent;
      List<List<String>> droppedNulls = List.of();
      if (repair) {
        defaults.undo();
        Repair repairs = new Repair(this, budget);
        arguments = repairs.repair(root, sent, maxDepth);
        droppedNulls = repairs.droppedNulls();
        complete(arguments, fixed, defaults);
      }
      List<Fault> faults = validate(root, arguments, fixed.keySet());
      // A default can break a rule of the object around it. That is no fault of the model's.
      boolean valid =
          faults.isEmpty()
              || (defaults.undo() && new QuickCheck(this, budget).accepts(root, arguments));
      return new Prepared(
          arguments, valid ? nearMisses(arguments, fixed, defaults, budget) : faults, droppedNulls);
    } catch (StackOverflowError e) {
      throw new TooCostlyException();
    }
  }

  private List<Fault> nearMisses(
      JsonNode arguments, Map<String, JsonNode> fixed, Defaults defaults, WorkBudget budget) {
    return admitsStrangers
        ? new NearMisses(fixed.keySet(), defaults, budget).find(root, arguments)
        : List.of();
  }

  private void complete(JsonNode arguments, Map<String, JsonNode> fixed, Defaults defaults) {
    if (!fixed.isEmpty() && arguments instanceof ObjectNode object) {
      fixed.forEach((name, value) -> object.set(name, value.deepCopy()));
    }
    defaults.apply(root, arguments);
  }

  /** Returns the names of the top-level properties. */
  public Set<String> parameters() {
    return Collections.unmodifiableSet(root.declaredInPlace().keySet());
  }

  /** Returns whether the schema provides for the property at a path of names. */
  public boolean declares(List<String> path) {
    List<SchemaNode> level = List.of(root);
    for (int i = 0; i < path.size(); i++) {
      Set<SchemaNode> next = new LinkedHashSet<>();
      boolean open = false;
      for (SchemaNode node : level) {
        Map<String, List<SchemaNode>> declared = node.declaredInPlace();
        next.addAll(declared.getOrDefault(path.get(i), List.of()));
        open |=
            i > 0 && (node.admitted & Types.OBJECT) != 0 && hasOpenNames(node, declared.isEmpty());
      }
      if (next.isEmpty()) {
        return open;
      }
      level = List.copyOf(next);
    }
    return !path.isEmpty();
  }

  private static boolean hasOpenNames(SchemaNode node, boolean declaresNone) {
    for (SchemaNode part : node.closure(SchemaNode::inPlace)) {
      if (part.members != null && !part.members.patterned().isEmpty()) {
        return true;
      }
      if (part.members != null && part.members.additional() != null) {
        return part.members.additional().admitted != 0;
      }
    }
    return declaresNone;
  }
}
