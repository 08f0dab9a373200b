/** Traces and measures calls with OpenTelemetry. */
@NullMarked
package dev.toolrack.opentelemetry;

import org.jspecify.annotations.NullMarked;
