/**
 * Tools whose behaviour is a Python function. Start at {@link dev.toolrack.python.PythonTarget}.
 */
@NullMarked
package dev.toolrack.python;

import org.jspecify.annotations.NullMarked;
