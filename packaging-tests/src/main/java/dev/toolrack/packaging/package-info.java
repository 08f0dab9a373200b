/** A host for the packaging tests. */
@NullMarked
package dev.toolrack.packaging;

import org.jspecify.annotations.NullMarked;
