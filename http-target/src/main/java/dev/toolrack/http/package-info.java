/**
 * Runs tools of type {@code http}. Start at {@link dev.toolrack.http.HttpTarget}.
 *
 * <p>A definition is parsed once into a {@code RequestTemplate}, whose parts each know how a value
 * is encoded for one place in a request. A call fills it in, and an {@code Exchange} sends it.
 */
@NullMarked
package dev.toolrack.http;

import org.jspecify.annotations.NullMarked;
