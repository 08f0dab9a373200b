/** Internal: derives the schema of the JSON that binds to a Java type. */
@NullMarked
package dev.toolrack.schema.derive;

import org.jspecify.annotations.NullMarked;
