/** Internal: bounds the work that checking one value may take. */
@NullMarked
package dev.toolrack.schema.cost;

import org.jspecify.annotations.NullMarked;
