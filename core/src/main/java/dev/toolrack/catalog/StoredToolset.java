package dev.toolrack.catalog;

import dev.toolrack.Toolset;

/**
 * A toolset as the store has it.
 *
 * @param id tells it from an earlier or later toolset of the same name; empty if it was made in
 *     format 1
 * @param addsToRacks whether it is a tenant's, whose members join those of the rack's toolset of
 *     its name
 */
record StoredToolset(String id, Toolset toolset, boolean addsToRacks) {}
