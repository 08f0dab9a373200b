/** Turns an OpenAPI 3 document into a connector of ordinary {@code http} tools. */
@NullMarked
package dev.toolrack.openapi;

import org.jspecify.annotations.NullMarked;
