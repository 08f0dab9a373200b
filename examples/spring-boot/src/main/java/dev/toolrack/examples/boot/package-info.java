/** A Spring Boot application that serves its own methods as tools. */
@NullMarked
package dev.toolrack.examples.boot;

import org.jspecify.annotations.NullMarked;
