package dev.toolrack;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method for {@link Tools#registerMethods}. Its parameters become the tool's, except a
 * {@link Caller} or {@link ToolCall}, which the rack supplies. What it returns is treated as by
 * {@link ToolCall#resultOf}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface ToolMethod {
  /** Returns the tool's name, or empty for the method's. */
  String name() default "";

  /** Returns what the tool does, and when to use it. */
  String description();

  /** Returns what a call may change. */
  SideEffect sideEffect() default SideEffect.NON_IDEMPOTENT_WRITE;

  /** Whether each call waits for a person's {@link Approval}. */
  boolean approval() default false;
}
