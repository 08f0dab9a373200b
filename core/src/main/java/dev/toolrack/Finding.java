package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.text.Text;
import org.jspecify.annotations.Nullable;

/** Something in a definition that will mislead a model or expose its author. Immutable. */
public final class Finding {
  private final String tool;
  private final String rule;
  private final String field;
  private final String advice;

  private Finding(String tool, String rule, String field, String advice) {
    this.tool = tool;
    this.rule = requireNonNull(rule, "rule");
    this.field = requireNonNull(field, "field");
    this.advice = requireNonNull(advice, "advice");
  }

  /** Returns a finding, for {@link Target#lint}. It must not quote a credential. */
  public static Finding of(Tool tool, String rule, String field, String advice) {
    return new Finding(tool.name(), rule, field, advice);
  }

  /** Returns the name of the tool. */
  public String tool() {
    return tool;
  }

  /** Returns a stable name for the kind of finding, such as {@code weak-description}. */
  public String rule() {
    return rule;
  }

  /** Returns where it is, such as {@code description} or {@code inputSchema.properties.city}. */
  public String field() {
    return field;
  }

  /** Returns what is wrong and what to do, going on from the field's name. */
  public String advice() {
    return advice;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Finding that && toString().equals(that.toString());
  }

  @Override
  public int hashCode() {
    return toString().hashCode();
  }

  /** Returns all of it as one line. */
  @Override
  public String toString() {
    return Text.subject("tool", tool) + field + " " + advice + " [" + rule + "]";
  }
}
