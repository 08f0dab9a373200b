package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** Sets of JSON types, as bits. Every value has exactly one, so 1.0 is an integer. */
final class Types {
  static final int STRING = 1;
  static final int INTEGER = 2;
  static final int FRACTION = 4;
  static final int BOOLEAN = 8;
  static final int OBJECT = 16;
  static final int ARRAY = 32;
  static final int NULL = 64;
  static final int NUMBER = INTEGER | FRACTION;
  static final int ANY = 127;

  private static final List<String> NAMES =
      List.of("string", "number", "integer", "boolean", "object", "array", "null");
  private static final int[] BITS = {STRING, NUMBER, INTEGER, BOOLEAN, OBJECT, ARRAY, NULL};

  private Types() {}

  /** Returns no type at all for what a tree can hold and JSON cannot, such as NaN. */
  static int of(JsonNode value) {
    // A tree has many classes, and testing for the usual ones is quicker than a virtual call.
    if (value instanceof TextNode) {
      return STRING;
    }
    if (value instanceof IntNode) {
      return INTEGER;
    }
    if (value instanceof DecimalNode decimal) {
      return isWhole(decimal.decimalValue()) ? INTEGER : FRACTION;
    }
    return switch (value.getNodeType()) {
      case STRING -> STRING;
      case NUMBER -> value.isIntegralNumber() ? INTEGER : ofDecimal(value);
      case BOOLEAN -> BOOLEAN;
      case OBJECT -> OBJECT;
      case ARRAY -> ARRAY;
      case NULL -> NULL;
      default -> 0;
    };
  }

  private static int ofDecimal(JsonNode value) {
    if (!value.isBigDecimal() && !Double.isFinite(value.doubleValue())) {
      return 0;
    }
    return isWhole(value.decimalValue()) ? INTEGER : FRACTION;
  }

  private static boolean isWhole(BigDecimal number) {
    return number.scale() <= 0 || JsonValues.isMultiple(number, BigDecimal.ONE);
  }

  static int named(String name) {
    return BITS[NAMES.indexOf(name)];
  }

  static List<String> names(int types) {
    List<String> names = new ArrayList<>();
    int left = types;
    for (int i = 0; i < BITS.length; i++) {
      // An enum of fractions admits no integer, and is still a number.
      if ((left & (BITS[i] == NUMBER ? FRACTION : BITS[i])) != 0) {
        names.add(NAMES.get(i));
        left &= ~BITS[i];
      }
    }
    return names;
  }
}
