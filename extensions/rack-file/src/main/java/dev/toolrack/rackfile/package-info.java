/** A rack's tools, connectors and toolsets as one YAML file. */
@NullMarked
package dev.toolrack.rackfile;

import org.jspecify.annotations.NullMarked;
