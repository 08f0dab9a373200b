/**
 * Define a tool once, and get calls that are validated, given their secrets, redacted and logged.
 *
 * <h2>Defining tools</h2>
 *
 * <p>A {@link dev.toolrack.Toolrack} is the catalog, and the place to start. A {@link
 * dev.toolrack.Tool} is a name, a description and an {@link dev.toolrack.InputSchema}. A {@link
 * dev.toolrack.ToolHandler} runs a Java tool, and a {@link dev.toolrack.Target} runs every tool of
 * one type. {@link dev.toolrack.Tools} registers them one by one, and {@link
 * dev.toolrack.Connectors} as a group. Their credentials are in {@link dev.toolrack.Secrets}, or
 * come from a {@link dev.toolrack.SecretSource}.
 *
 * <h2>Offering and calling them</h2>
 *
 * <p>A {@link dev.toolrack.Toolset} chooses tools for one kind of client, and a {@link
 * dev.toolrack.ToolOverride} renames one or fixes an argument. The client gets a {@link
 * dev.toolrack.ToolView}, which lists {@link dev.toolrack.ToolDescriptor}s and makes calls for a
 * {@link dev.toolrack.Caller}. Each call ends in a {@link dev.toolrack.ToolResult} with a {@link
 * dev.toolrack.Verdict}. A model's mistake is such a result, and a host's is a {@link
 * dev.toolrack.DefinitionException}.
 *
 * <h2>Changing and watching calls</h2>
 *
 * <p>An {@link dev.toolrack.Interceptor} wraps a valid {@link dev.toolrack.ToolCall}, and may
 * change or refuse it. A {@link dev.toolrack.CallListener} only watches, and sees refused calls
 * too. Afterwards {@link dev.toolrack.Executions} finds the call in the log.
 *
 * <h2>State</h2>
 *
 * <p>Everything but Java handlers is in a {@link dev.toolrack.Store}, which several racks can
 * share.
 *
 * <p>Values here are immutable, and whatever a rack hands out is a thread-safe interface that a
 * host may decorate or fake. Later versions may add methods to those interfaces.
 */
@NullMarked
package dev.toolrack;

import org.jspecify.annotations.NullMarked;
