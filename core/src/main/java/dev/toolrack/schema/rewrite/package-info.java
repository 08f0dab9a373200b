/**
 * Internal: walks, merges and rewrites schemas as JSON, for the OpenAPI importer and for model
 * APIs. Results share nodes with their input, so a caller may change only a result's top level.
 */
@NullMarked
package dev.toolrack.schema.rewrite;

import org.jspecify.annotations.NullMarked;
