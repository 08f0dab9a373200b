/**
 * Short cuts for the plain JSON and records of an ordinary call, where setting Jackson up costs
 * more than the work. Each gives exactly what Jackson would, or gives up and lets Jackson decide.
 */
@NullMarked
package dev.toolrack.plain;

import org.jspecify.annotations.NullMarked;
