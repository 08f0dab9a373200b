/** The one reader of YAML, which the importer and the rack file share. */
@NullMarked
package dev.toolrack.yaml;

import org.jspecify.annotations.NullMarked;
