/**
 * Internal: checks schemas, and validates, repairs and explains values.
 *
 * <p>{@code SchemaParser} turns a schema of either draft into one graph of {@code SchemaNode}s.
 * {@code QuickCheck} walks it to accept ordinary input. All else is decided by Vert.x, on a private
 * schema that {@code VertxSchema} writes from the same graph.
 */
@NullMarked
package dev.toolrack.schema;

import org.jspecify.annotations.NullMarked;
