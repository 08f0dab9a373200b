/**
 * Internal: writes schemas for the strict modes of model APIs. Calls are checked by the originals.
 */
@NullMarked
package dev.toolrack.providers.schema;

import org.jspecify.annotations.NullMarked;
