/** Internal: the store in memory, and queries of any store's log. */
@NullMarked
package dev.toolrack.store;

import org.jspecify.annotations.NullMarked;
