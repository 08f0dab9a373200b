/** The program of docs/tutorial.md. The page shows each class whole, without its package. */
@NullMarked
package dev.toolrack.examples.tutorial;

import org.jspecify.annotations.NullMarked;
