/** Internal: rewrites schemas into what model APIs take. Calls are checked by the originals. */
@NullMarked
package dev.toolrack.providers.schema;

import org.jspecify.annotations.NullMarked;
