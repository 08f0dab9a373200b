/** Makes a rack of a Spring Boot application's beans and properties. */
@NullMarked
package dev.toolrack.boot;

import org.jspecify.annotations.NullMarked;
