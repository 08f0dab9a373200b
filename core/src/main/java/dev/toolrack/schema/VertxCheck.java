package dev.toolrack.schema;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.schema.regex.Regex;
import io.vertx.json.schema.Draft;
import io.vertx.json.schema.JsonSchema;
import io.vertx.json.schema.JsonSchemaOptions;
import io.vertx.json.schema.OutputFormat;
import io.vertx.json.schema.SchemaRepository;
import io.vertx.json.schema.Validator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks Vert.x for a verdict, within a budget. Thread-safe. */
final class VertxCheck {
  /** What one subschema costs in Vert.x's interpreted method. */
  private static final int STEP = 110;

  private final List<SchemaNode> nodes;
  private final List<Regex> namePatterns;
  private final SchemaRepository repository;
  private final Map<SchemaNode, JsonSchema> schemas;
  private final Map<SchemaNode, Validator> validators = new ConcurrentHashMap<>();

  /** The format hook takes no argument through which a call could hand it anything. */
  @SuppressWarnings("ThreadLocalUsage") // set only for the length of one call
  private final ThreadLocal<WorkBudget> current = new ThreadLocal<>();

  VertxCheck(List<SchemaNode> nodes) {
    this.nodes = nodes;
    this.namePatterns =
        nodes.stream()
            .flatMap(
                node -> node.members == null ? Stream.empty() : node.members.patterned().stream())
            .map(SchemaNode.Patterned::name)
            .toList();
    JsonSchemaOptions options =
        new JsonSchemaOptions()
            .setDraft(Draft.DRAFT202012)
            .setBaseUri(VertxSchema.BASE)
            .setOutputFormat(OutputFormat.Flag);
    this.repository = SchemaRepository.create(options, this::afterEachSchema);
    this.schemas = VertxSchema.write(nodes, repository);
  }

  boolean accepts(SchemaNode node, JsonNode value, WorkBudget budget) {
    Validator validator =
        validators.computeIfAbsent(node, n -> repository.validator(schemas.get(n)));
    current.set(budget);
    try {
      return validator.validate(new VertxValues(budget, namePatterns).toVertx(value, 0)).getValid();
    } catch (VertxValues.NotJsonException e) {
      return false;
    } finally {
      current.remove();
    }
  }

  /** Returns any text to reject the value. Vert.x calls this for every schema and every type. */
  private @Nullable String afterEachSchema(
      String type, @Nullable String format, @Nullable Object instance) {
    WorkBudget budget = requireNonNull(current.get());
    JsonNode value = VertxValues.toJackson(instance);
    budget.spend(
        STEP + 4L * value.size() + (instance instanceof String text ? text.length() / 8 : 0));
    return format == null || acceptsExactly(nodes.get(Integer.parseInt(format)), value, budget)
        ? null
        : "rejected";
  }

  private static boolean acceptsExactly(SchemaNode node, JsonNode value, WorkBudget budget) {
    if (node.choices != null && !node.choices.contains(value, budget)) {
      return false;
    }
    if (value.isTextual() && node.strings != null) {
      return node.strings.acceptsForm(value.textValue(), budget);
    }
    if (value.isNumber() && node.numbers != null && node.numbers.multipleOf() != null) {
      return JsonValues.isMultiple(JsonValues.decimal(value, budget), node.numbers.multipleOf());
    }
    return !value.isArray()
        || node.items == null
        || !node.items.unique()
        || JsonValues.areUnique(value, budget);
  }
}
