/** What a client is offered: a view, its modes, and its budget for results. */
@NullMarked
package dev.toolrack.view;

import org.jspecify.annotations.NullMarked;
