package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.toolrack.schema.cost.TooCostlyException;
import dev.toolrack.schema.cost.WorkBudget;
import dev.toolrack.schema.regex.Regex;
import io.vertx.core.json.JsonArray;
import io.vertx.core.json.JsonObject;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Shows Jackson's tree to Vert.x without copying it, and charges for what Vert.x reads. */
final class VertxValues {
  /** Twice what the parser lets through. Only a tree that a host built can pass it. */
  private static final int MAX_SCALE = 4000;

  private final WorkBudget budget;
  private final List<Regex> namePatterns;

  /** The tree holds something that JSON cannot, such as NaN. */
  static final class NotJsonException extends RuntimeException {}

  VertxValues(WorkBudget budget, List<Regex> namePatterns) {
    this.budget = budget;
    this.namePatterns = namePatterns;
  }

  /** Vert.x writes out the path of everything it visits, so a long path makes each step dearer. */
  @Nullable Object toVertx(JsonNode value, long pathLength) {
    budget.spend(pathLength / 16);
    int type = Types.of(value);
    return switch (type) {
      case Types.OBJECT -> new JsonObject(new Members(value, pathLength));
      case Types.ARRAY -> new JsonArray(new Items(value, pathLength));
      case Types.STRING -> value.textValue();
      case Types.BOOLEAN -> value.booleanValue();
      case Types.NULL -> null;
      case Types.INTEGER, Types.FRACTION ->
          value.isIntegralNumber() ? value.numberValue() : decimal(value, type);
      default -> throw new NotJsonException();
    };
  }

  /** Vert.x does not count the BigDecimal 1.0 as an integer. */
  private Number decimal(JsonNode value, int type) {
    BigDecimal number = JsonValues.decimal(value, budget);
    long scale = Math.abs((long) number.scale());
    if (scale > MAX_SCALE) {
      throw new TooCostlyException();
    }
    budget.spend(10 * scale);
    return type == Types.INTEGER ? number.toBigInteger() : number;
  }

  static JsonNode toJackson(@Nullable Object instance) {
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    if (instance instanceof JsonObject object) {
      return ((Members) object.getMap()).object;
    } else if (instance instanceof JsonArray array) {
      return ((Items) array.getList()).array;
    } else if (instance instanceof String text) {
      return nodes.textNode(text);
    } else if (instance instanceof Boolean flag) {
      return nodes.booleanNode(flag);
    } else if (instance instanceof BigDecimal number) {
      return DecimalNode.valueOf(number);
    } else if (instance instanceof BigInteger number) {
      return nodes.numberNode(number);
    }
    return instance instanceof Number number
        ? nodes.numberNode(number.longValue())
        : nodes.nullNode();
  }

  private final class Members extends AbstractMap<String, @Nullable Object> {
    private final JsonNode object;
    private final long pathLength;

    Members(JsonNode object, long pathLength) {
      this.object = object;
      this.pathLength = pathLength;
    }

    @Override
    public boolean containsKey(Object name) {
      budget.spend(4);
      return object.has((String) name);
    }

    @Override
    public @Nullable Object get(Object key) {
      String name = (String) key;
      return toVertx(object.path(name), pathLength + name.length());
    }

    /** Vert.x matches patternProperties itself, with no limit, so each name is tried here first. */
    @Override
    public Set<String> keySet() {
      return new AbstractSet<>() {
        @Override
        public Iterator<String> iterator() {
          for (Map.Entry<String, JsonNode> member : object.properties()) {
            budget.spend(10 + member.getKey().length() + pathLength / 16);
            namePatterns.forEach(pattern -> pattern.requireCheapOn(member.getKey(), budget));
          }
          return object.fieldNames();
        }

        @Override
        public int size() {
          return object.size();
        }
      };
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      keySet().forEach(name -> copy.put(name, get(name)));
      return copy.entrySet();
    }
  }

  private final class Items extends AbstractList<@Nullable Object> {
    private final JsonNode array;
    private final long pathLength;

    Items(JsonNode array, long pathLength) {
      this.array = array;
      this.pathLength = pathLength;
    }

    @Override
    public @Nullable Object get(int index) {
      return toVertx(array.get(index), pathLength + 4);
    }

    @Override
    public int size() {
      return array.size();
    }
  }
}
