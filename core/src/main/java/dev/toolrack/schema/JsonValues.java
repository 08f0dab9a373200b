package dev.toolrack.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Nodes;
import dev.toolrack.schema.cost.WorkBudget;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Equality and arithmetic as JSON Schema defines them: by mathematical value. */
public final class JsonValues {
  private static final int MAX_LONG_DIGITS = 18;

  private JsonValues() {}

  /** Returns text that two values share exactly when they are equal. */
  public static String key(JsonNode value) {
    return key(value, new WorkBudget(Long.MAX_VALUE));
  }

  static String key(JsonNode value, WorkBudget budget) {
    StringBuilder key = new StringBuilder();
    append(value, key, budget);
    budget.spend(key.length() / 4);
    return key.toString();
  }

  private static void append(JsonNode value, StringBuilder key, WorkBudget budget) {
    budget.spend(10);
    if (value.isObject()) {
      Map<String, JsonNode> sorted = new TreeMap<>();
      value.properties().forEach(member -> sorted.put(member.getKey(), member.getValue()));
      key.append('{');
      sorted.forEach((name, member) -> append(member, text(name, key), budget));
      key.append('}');
    } else if (value.isArray()) {
      key.append('[');
      value.forEach(item -> append(item, key, budget));
      key.append(']');
    } else if (value.isTextual()) {
      text(value.textValue(), key);
    } else if ((Types.of(value) & Types.NUMBER) != 0) {
      key.append('#').append(decimal(value, budget).stripTrailingZeros()).append(';');
    } else {
      key.append(value.asText());
    }
  }

  private static StringBuilder text(String text, StringBuilder key) {
    return key.append('"').append(text.length()).append(':').append(text);
  }

  /** Returns a number's exact value, and pays for the arithmetic that its length will cost. */
  static BigDecimal decimal(JsonNode number, WorkBudget budget) {
    BigDecimal decimal = number.decimalValue();
    long digits = decimal.precision();
    budget.spend(digits * digits / 50);
    return decimal;
  }

  /** Divides exactly, and without ever writing out a power of ten as large as an exponent. */
  static boolean isMultiple(BigDecimal value, BigDecimal divisor) {
    if (value.signum() == 0) {
      return true;
    }
    long shift = (long) divisor.scale() - value.scale();
    if (-shift >= value.precision()) {
      return false;
    }
    BigInteger digits = value.unscaledValue();
    BigInteger step = divisor.unscaledValue();
    if (Math.abs(shift) + Math.max(value.precision(), divisor.precision()) <= MAX_LONG_DIGITS) {
      long power = 1;
      for (long i = Math.abs(shift); i > 0; i--) {
        power *= 10;
      }
      return shift < 0
          ? digits.longValue() % (step.longValue() * power) == 0
          : digits.longValue() * power % step.longValue() == 0;
    }
    return shift < 0
        ? digits.mod(step.multiply(BigInteger.TEN.pow((int) -shift))).signum() == 0
        : digits.multiply(BigInteger.TEN.modPow(BigInteger.valueOf(shift), step)).mod(step).signum()
            == 0;
  }

  static boolean areUnique(JsonNode array, WorkBudget budget) {
    Set<String> seen = new HashSet<>();
    for (JsonNode item : array) {
      if (!seen.add(key(item, budget))) {
        return false;
      }
    }
    return true;
  }

  /** Returns whether a value holds an integer that is written as a decimal. */
  static boolean hasIntegerAsDecimal(JsonNode value, WorkBudget budget) {
    budget.spend(1);
    return value.isBigDecimal()
        ? Types.of(value) == Types.INTEGER
        : Nodes.values(value).anyMatch(item -> hasIntegerAsDecimal(item, budget));
  }
}
