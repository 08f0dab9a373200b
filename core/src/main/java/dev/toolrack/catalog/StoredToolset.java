package dev.toolrack.catalog;

import dev.toolrack.Toolset;

/**
 * A toolset as the store has it.
 *
 * @param id tells it from an earlier or later toolset of the same name; empty if it was made in
 *     format 1
 */
record StoredToolset(String id, Toolset toolset) {}
