/** Offers a view to Spring AI. */
@NullMarked
package dev.toolrack.springai;

import org.jspecify.annotations.NullMarked;
