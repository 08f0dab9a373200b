/** A content-free list of what an agent can do, for an auditor or a build to check. */
@NullMarked
package dev.toolrack.inventory;

import org.jspecify.annotations.NullMarked;
