package dev.toolrack.binding;

import dev.toolrack.ToolException;
import dev.toolrack.Verdict;
import dev.toolrack.schema.Fault;
import java.lang.reflect.Method;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A validator, behind an interface that loads without Bean Validation's classes. */
public interface ArgumentRules {
  /**
   * Returns the faults of a bound value.
   *
   * @param path where it is in the arguments
   * @param jsonNames by Java name, where the two differ
   */
  List<Fault> faultsOf(Object value, String path, Map<String, String> jsonNames);

  /** Returns the faults of a method's arguments. */
  List<Fault> faultsOf(
      Object target, Method method, @Nullable Object[] arguments, Map<String, String> jsonNames);

  /** Refuses the call if there are any. */
  static void refuse(List<Fault> faults) {
    if (!faults.isEmpty()) {
      throw refusal(faults);
    }
  }

  /** A validator gives them in no order. */
  static ToolException refusal(List<Fault> faults) {
    return new ToolException(
        Verdict.INVALID_ARGUMENTS,
        Fault.report(
            faults.stream()
                .distinct()
                .sorted(Comparator.comparing(Fault::toString))
                .limit(Fault.MAX_REPORTED)
                .toList()));
  }
}
