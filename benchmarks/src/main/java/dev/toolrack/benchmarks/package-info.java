/** Measures Toolrack beside its peers. Every measurement checks the answers that it times. */
@NullMarked
package dev.toolrack.benchmarks;

import org.jspecify.annotations.NullMarked;
