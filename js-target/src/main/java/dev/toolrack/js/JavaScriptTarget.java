package dev.toolrack.js;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.Tool;
import dev.toolrack.ToolHandler;
import dev.toolrack.json.Nodes;
import dev.toolrack.sandbox.Language;
import dev.toolrack.sandbox.Sandbox;
import dev.toolrack.script.ScriptSource;
import dev.toolrack.script.ScriptTarget;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Runs tools of type {@code javascript}, whose {@code code} is the body of an async function, or
 * declares {@code main(args)}.
 *
 * <pre>{@code
 * "type": "javascript",
 * "configuration": { "javascript": { "code": "return { total: args.price * args.count };" } }
 * }</pre>
 *
 * <p>The code sees its input as both {@code args} and {@code params}, may {@code await}, and
 * returns JSON. Each call gets a fresh context with no files, network, environment, host classes or
 * secrets. What it prints with {@code console} becomes the result's diagnostics. It has the globals
 * that browsers and Node share and that only compute, such as {@code URL} and {@code btoa}.
 *
 * <p>Scripts run in worker processes, which are killed when a script cannot otherwise be held to
 * its time or heap limit. A worker runs as the host's user: it contains a script's use of
 * resources, and is not an operating-system sandbox.
 *
 * <p>{@link #connector} reads a file's JSDoc as text, and starts no worker.
 */
public final class JavaScriptTarget extends ScriptTarget {
  private static final Language JAVASCRIPT =
      Language.onTruffle(
          "javascript",
          JavaScriptInterpreter.class,
          "com.oracle.truffle.js.lang.JavaScriptLanguageProvider",
          List.of(),
          List.of());

  private JavaScriptTarget(Sandbox sandbox) {
    super(JAVASCRIPT.type(), sandbox);
  }

  /** Returns a target with the defaults that {@link ScriptTarget.Builder} lists. */
  public static JavaScriptTarget create() {
    return builder().build();
  }

  /** Returns a builder for a target with other limits. */
  public static Builder builder() {
    return new Builder();
  }

  /** Returns the names in {@code configuration.javascript.tools}. */
  @Override
  public Set<String> toolsCalledBy(Tool tool) {
    return Configuration.of(tool).optionalJson("tools").stream()
        .flatMap(Nodes::values)
        .map(JsonNode::asText)
        .collect(Collectors.toUnmodifiableSet());
  }

  @Override
  public Optional<ToolHandler> codeRunner() {
    return Optional.of(call -> sandbox().runForModel(call.arguments().path("code").asText(), call));
  }

  @Override
  protected void define(ScriptSource source, Tool.Builder tool) {
    JavaScriptFile file = new JavaScriptFile(source.text());
    tool.target(type(), Map.of("code", file.code())).description(file.description());
    if (source.schema().isEmpty()) {
      tool.inputSchema(file.schema());
    }
  }

  /** Sets the limits of a {@link JavaScriptTarget}, and where its scripts run. */
  public static final class Builder extends ScriptTarget.Builder<Builder> {
    private static final String NO_HEAP_LIMIT =
        "heapMebibytes cannot be enforced with inProcess(); drop one of the two";

    private boolean inProcess;
    private boolean heapChosen;

    private Builder() {
      super(32);
    }

    /**
     * Runs scripts on threads of this JVM, for a host that may not start processes. <b>Only for
     * authors whom you trust:</b> a script can then exhaust the host's heap, and one that is inside
     * a long built-in operation keeps running after its {@code TIMEOUT}, and after {@code close()}.
     * It still has no files, network, host classes or state from other calls.
     *
     * @throws IllegalStateException if {@link #heapMebibytes} was set
     */
    public Builder inProcess() {
      if (heapChosen) {
        throw new IllegalStateException(NO_HEAP_LIMIT);
      }
      inProcess = true;
      return this;
    }

    /**
     * {@inheritDoc}
     *
     * @throws IllegalStateException after {@link #inProcess}
     */
    @Override
    public Builder heapMebibytes(int heapMebibytes) {
      if (inProcess) {
        throw new IllegalStateException(NO_HEAP_LIMIT);
      }
      super.heapMebibytes(heapMebibytes);
      heapChosen = true;
      return this;
    }

    @Override
    public JavaScriptTarget build() {
      return new JavaScriptTarget(
          inProcess
              ? Sandbox.inProcess(JAVASCRIPT.type(), JavaScriptInterpreter::warmedUp, settings())
              : Sandbox.open(JAVASCRIPT, settings()));
    }

    @Override
    protected Builder self() {
      return this;
    }
  }
}
