package dev.toolrack;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.toolrack.binding.ArgumentRules;
import dev.toolrack.binding.BeanValidation;
import dev.toolrack.binding.Binding;
import dev.toolrack.mapping.Jackson2Mapping;
import dev.toolrack.mapping.Jackson3Mapping;
import dev.toolrack.mapping.Mapping;
import jakarta.validation.Validator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The host's own JSON mapper and validator, for the arguments, results and derived schemas of Java
 * tools. Immutable and thread-safe.
 */
public final class Binder {
  private final Binding binding;

  private Binder(Binding binding) {
    this.binding = binding;
  }

  /** Starts from Toolrack's own mapper, and the validator on the class path if one is needed. */
  public static Builder builder() {
    return new Builder();
  }

  Binding binding() {
    return binding;
  }

  /**
   * Returns what writes a result of {@link ToolResult#of} again with the host's mapper. That method
   * has no rack to ask, and its JSON may show what the host hides.
   */
  UnaryOperator<ToolResult> rewriter() {
    return binding
        .hostsWriter()
        .<UnaryOperator<ToolResult>>map(writer -> result -> result.writtenWith(writer))
        .orElse(UnaryOperator.identity());
  }

  /** Builds a {@link Binder}. Not thread-safe. */
  @SuppressWarnings("exports") // Only a host that has these modules can name their types.
  public static final class Builder {
    private @Nullable Mapping mapping;
    private @Nullable ArgumentRules rules;

    private Builder() {}

    /** Uses a copy of a mapper of Jackson 2, as it is configured now. */
    public Builder jackson2(ObjectMapper mapper) {
      mapping = Jackson2Mapping.of(mapper);
      return this;
    }

    /** Uses a copy of a mapper of Jackson 3. */
    public Builder jackson3(tools.jackson.databind.ObjectMapper mapper) {
      mapping = Jackson3Mapping.of(mapper);
      return this;
    }

    /** Checks the arguments of methods and records with this validator, after their schema. */
    public Builder validator(Validator validator) {
      rules = BeanValidation.of(requireNonNull(validator, "validator"));
      return this;
    }

    /** Returns the binder. */
    public Binder build() {
      return new Binder(new Binding(mapping, rules));
    }
  }
}
