package dev.toolrack.plain;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Writes parsed trees, {@link PlainRecord}s, and the JDK's maps, lists and scalars as compact JSON.
 */
public final class PlainWriter {
  /** Jackson has the last word on what is too deep. */
  private static final int MAX_DEPTH = 100;

  private static final int MAX_ADDED_ZEROS = 20;

  private final StringBuilder out = new StringBuilder(112);

  private PlainWriter() {}

  /** Returns the text that Jackson would give, or null. */
  public static @Nullable String write(@Nullable Object value) {
    PlainWriter writer = new PlainWriter();
    return writer.value(value, MAX_DEPTH) ? writer.out.toString() : null;
  }

  /** Returns 0.0000001 and 1000 where {@code BigDecimal} would write 1E-7 and 1E+3. */
  public static String decimal(BigDecimal number) {
    long scale = number.scale();
    boolean plain = Math.max(-scale, scale - number.precision()) <= MAX_ADDED_ZEROS;
    return plain ? number.toPlainString() : number.toString();
  }

  private boolean value(@Nullable Object value, int levelsLeft) {
    if (levelsLeft == 0) {
      return false;
    } else if (value instanceof JsonNode tree) {
      return tree(tree, levelsLeft - 1);
    } else if (value instanceof Record record) {
      return record(record);
    } else if (value instanceof Map<?, ?> map && isOfTheJdk(map)) {
      return object(map.entrySet(), levelsLeft - 1);
    } else if (value instanceof List<?> list && isOfTheJdk(list)) {
      return array(list, levelsLeft - 1);
    }
    return scalar(value);
  }

  /** Another class may have annotations or a serializer. */
  private static boolean isOfTheJdk(Object value) {
    return value.getClass().getClassLoader() == null;
  }

  private boolean tree(JsonNode value, int levelsLeft) {
    if (value instanceof TextNode) {
      string(value.textValue());
    } else if (value instanceof ObjectNode) {
      return object(value.properties(), levelsLeft);
    } else if (value instanceof ArrayNode) {
      return array(value, levelsLeft);
    } else if (value instanceof DecimalNode) {
      out.append(decimal(value.decimalValue()));
    } else if (value.isIntegralNumber() || value.isBoolean() || value.isNull()) {
      out.append(value.asText());
    } else {
      return false;
    }
    return true;
  }

  private boolean object(Iterable<? extends Map.Entry<?, ?>> members, int levelsLeft) {
    int start = out.append('{').length();
    for (Map.Entry<?, ?> member : members) {
      if (!(member.getKey() instanceof String name)) {
        return false;
      }
      separateFrom(start);
      string(name);
      out.append(':');
      if (!value(member.getValue(), levelsLeft)) {
        return false;
      }
    }
    out.append('}');
    return true;
  }

  private boolean array(Iterable<?> items, int levelsLeft) {
    int start = out.append('[').length();
    for (Object item : items) {
      separateFrom(start);
      if (!value(item, levelsLeft)) {
        return false;
      }
    }
    out.append(']');
    return true;
  }

  private void separateFrom(int start) {
    if (out.length() > start) {
      out.append(',');
    }
  }

  private boolean record(Record record) {
    PlainRecord type = PlainRecord.of(record.getClass());
    if (type == null) {
      return false;
    }
    for (PlainRecord.Component component : type.components()) {
      out.append(component.lead());
      if (!scalar(component.valueIn(record))) {
        return false;
      }
    }
    out.append('}');
    return true;
  }

  private boolean scalar(@Nullable Object value) {
    if (value instanceof String text) {
      string(text);
    } else if (value instanceof Integer number) {
      out.append(number.intValue());
    } else if (value instanceof Boolean flag) {
      out.append(flag.booleanValue());
    } else if (value instanceof Long || (value instanceof Double d && Double.isFinite(d))) {
      out.append(value);
    } else if (value == null) {
      out.append("null");
    } else {
      return false;
    }
    return true;
  }

  private void string(String text) {
    out.append('"');
    if (needsEscapes(text)) {
      JsonStringEncoder.getInstance().quoteAsString(text, out);
    } else {
      out.append(text);
    }
    out.append('"');
  }

  static boolean needsEscapes(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == '"' || c == '\\') {
        return true;
      }
    }
    return false;
  }
}
