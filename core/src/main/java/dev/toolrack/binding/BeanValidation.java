package dev.toolrack.binding;

import dev.toolrack.ToolException;
import dev.toolrack.schema.Fault;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import jakarta.validation.Validation;
import jakarta.validation.ValidationException;
import jakarta.validation.Validator;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Jakarta's validator. Nothing loads this class unless the host has that API. */
public final class BeanValidation implements ArgumentRules {
  private final Validator validator;

  private BeanValidation(Validator validator) {
    this.validator = validator;
  }

  public static ArgumentRules of(Validator validator) {
    return new BeanValidation(validator);
  }

  /** Returns that of the provider on the class path, if there is one. */
  static Optional<ArgumentRules> byDefault() {
    try {
      return Optional.of(of(Validation.buildDefaultValidatorFactory().getValidator()));
    } catch (ValidationException none) {
      return Optional.empty();
    }
  }

  /**
   * Returns the refusal for what the host's own validation threw, unless that was about a result.
   */
  public static Optional<ToolException> refusalFor(Throwable thrown) {
    Set<ConstraintViolation<?>> violations =
        ((ConstraintViolationException) thrown).getConstraintViolations();
    return violations == null || violations.isEmpty() || isAboutResult(thrown)
        ? Optional.empty()
        : Optional.of(ArgumentRules.refusal(faults(violations, "", Map.of())));
  }

  /** Returns whether the host's own validation threw this after the tool had run. */
  public static boolean isAboutResult(Throwable thrown) {
    Set<ConstraintViolation<?>> violations =
        ((ConstraintViolationException) thrown).getConstraintViolations();
    return violations != null && violations.stream().anyMatch(BeanValidation::isOfResult);
  }

  private static boolean isOfResult(ConstraintViolation<?> violation) {
    return StreamSupport.stream(violation.getPropertyPath().spliterator(), false)
        .anyMatch(node -> node.getKind() == ElementKind.RETURN_VALUE);
  }

  @Override
  public List<Fault> faultsOf(Object value, String path, Map<String, String> jsonNames) {
    return faults(validator.validate(value), path, jsonNames);
  }

  @Override
  public List<Fault> faultsOf(
      Object target, Method method, @Nullable Object[] arguments, Map<String, String> jsonNames) {
    return faults(
        validator.forExecutables().validateParameters(target, method, arguments), "", jsonNames);
  }

  private static List<Fault> faults(
      Set<? extends ConstraintViolation<?>> violations,
      String start,
      Map<String, String> jsonNames) {
    List<Fault> faults = new ArrayList<>();
    for (ConstraintViolation<?> violation : violations) {
      String path = start;
      for (Path.Node node : violation.getPropertyPath()) {
        if (node.getIndex() != null) {
          path = Fault.item(path, node.getIndex());
        } else if (node.getKey() != null) {
          path = Fault.member(path, node.getKey().toString());
        }
        if (node.getKind() == ElementKind.PROPERTY || node.getKind() == ElementKind.PARAMETER) {
          path = Fault.member(path, jsonNames.getOrDefault(node.getName(), node.getName()));
        }
      }
      faults.add(new Fault(path, violation.getMessage()));
    }
    return faults;
  }
}
