/**
 * Tools whose behaviour is a JavaScript function body. Start at {@link
 * dev.toolrack.js.JavaScriptTarget}.
 */
@NullMarked
package dev.toolrack.js;

import org.jspecify.annotations.NullMarked;
