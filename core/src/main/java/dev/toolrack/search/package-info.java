/** Internal: ranks tools for a query. */
@NullMarked
package dev.toolrack.search;

import org.jspecify.annotations.NullMarked;
