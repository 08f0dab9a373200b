/**
 * A language-neutral pool of child JVMs that run scripts.
 *
 * <p>A script cannot be reliably stopped or held to a heap limit inside the JVM that runs it, so
 * each runs in a worker process that the host can kill. {@link dev.toolrack.sandbox.Sandbox} is the
 * host's end and {@link dev.toolrack.sandbox.WorkerLoop} the worker's; a language supplies an
 * {@link dev.toolrack.sandbox.Interpreter}.
 *
 * <p>The public types here serve Toolrack's own language modules. They are not an API for hosts.
 */
@NullMarked
package dev.toolrack.sandbox;

import org.jspecify.annotations.NullMarked;
