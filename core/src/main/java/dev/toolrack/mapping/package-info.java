/** Internal: Jackson 2 and Jackson 3 behind one interface. */
@NullMarked
package dev.toolrack.mapping;

import org.jspecify.annotations.NullMarked;
