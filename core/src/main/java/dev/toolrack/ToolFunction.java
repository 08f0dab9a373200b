package dev.toolrack;

import org.jspecify.annotations.Nullable;

/**
 * A Java tool as a function of a record. For the caller, secrets or progress, write a {@link
 * ToolHandler} and use {@link ToolCall#argumentsAs}.
 *
 * @param <A> holds the arguments
 */
@FunctionalInterface
public interface ToolFunction<A extends Record> {
  /**
   * Returns any value that {@link ToolCall#resultOf} takes.
   *
   * @throws Exception with the meaning that it has for {@link ToolHandler#handle}
   */
  @Nullable Object apply(A arguments) throws Exception;
}
