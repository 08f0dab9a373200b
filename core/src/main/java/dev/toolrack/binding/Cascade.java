package dev.toolrack.binding;

import dev.toolrack.mapping.Unusual;
import dev.toolrack.schema.Fault;
import dev.toolrack.schema.derive.Member;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Validates every object within a bound value. A validator goes only where {@code Valid} leads it,
 * but the schema states the constraints of each level, so all of them must hold.
 */
final class Cascade {
  private final ArgumentRules rules;
  private final Map<String, String> jsonNames;
  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final List<Fault> faults = new ArrayList<>();

  private Cascade(ArgumentRules rules, Map<String, String> jsonNames) {
    this.rules = rules;
    this.jsonNames = jsonNames;
  }

  static List<Fault> faultsOf(
      @Nullable Object value, String path, ArgumentRules rules, Map<String, String> jsonNames) {
    Cascade cascade = new Cascade(rules, jsonNames);
    cascade.visit(value, path);
    return cascade.faults;
  }

  private void visit(@Nullable Object value, String path) {
    if (value == null || faults.size() >= Fault.MAX_REPORTED) {
      return;
    }
    if (value instanceof Optional<?> optional) {
      visit(optional.orElse(null), path);
    } else if (value instanceof Object[] array) {
      visit(Arrays.asList(array), path);
    } else if (value instanceof Collection<?> items) {
      int index = 0;
      for (Object item : items) {
        visit(item, Fault.item(path, index++));
      }
    } else if (value instanceof Map<?, ?> map) {
      map.forEach((key, item) -> visit(item, Fault.member(path, String.valueOf(key))));
    } else if (isHostsOwn(value) && seen.add(value)) {
      faults.addAll(rules.faultsOf(value, path, jsonNames));
      Member.fieldsOf(value.getClass())
          .filter(Field::trySetAccessible)
          .forEach(
              field ->
                  visit(
                      read(field, value),
                      Fault.member(
                          path, jsonNames.getOrDefault(field.getName(), field.getName()))));
    }
  }

  private static boolean isHostsOwn(Object value) {
    Class<?> type = value.getClass();
    return !(value instanceof Enum
        || type.isArray()
        || type.getName().startsWith("java.")
        || Unusual.of(type) != null);
  }

  private static @Nullable Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException("the field was made accessible", e);
    }
  }
}
