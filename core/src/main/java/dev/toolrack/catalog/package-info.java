/**
 * Internal: a rack's tools, toolsets, connectors and secrets, and how they are changed and stored.
 */
@NullMarked
package dev.toolrack.catalog;

import org.jspecify.annotations.NullMarked;
