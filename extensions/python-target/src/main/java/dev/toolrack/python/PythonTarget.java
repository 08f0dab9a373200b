package dev.toolrack.python;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Tool;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.sandbox.Language;
import dev.toolrack.sandbox.Sandbox;
import dev.toolrack.script.ScriptSource;
import dev.toolrack.script.ScriptTarget;
import java.util.List;
import java.util.Map;

/**
 * Runs tools of type {@code python}, whose {@code code} defines {@code main}. It is called with the
 * arguments as keywords, and returns JSON. A parameter whose hint is a date, an enum or a dataclass
 * gets an instance of it.
 *
 * <p>Each call gets a fresh context with the standard library and no files, network, environment,
 * host classes or secrets. What it prints becomes the result's diagnostics.
 *
 * <p>Scripts run in worker processes, which are killed when a script cannot otherwise be held to
 * its time or heap limit. A worker runs as the host's user: it contains a script's use of
 * resources, and is not an operating-system sandbox. One takes several seconds to start.
 *
 * <p>{@link #connector} runs the file's top level in a worker, under a script's limits, to read the
 * docstring, type hints and defaults of {@code main}. It blocks and throws as {@link #bind} does.
 */
public final class PythonTarget extends ScriptTarget {
  /** GraalPy's libraries for calling native code are left out, so that a worker cannot. */
  private static final Language PYTHON =
      Language.onTruffle(
          "python",
          PythonInterpreter.class,
          "com.oracle.graal.python.PythonLanguageProvider",
          List.of("com.oracle.graal.python.resources.PythonResourceProvider"),
          List.of(
              "com.oracle.truffle.tools.profiler.CPUSampler",
              "org.graalvm.shadowed.org.json.JSONObject",
              "org.graalvm.shadowed.org.tukaani.xz.XZ",
              "org.bouncycastle.util.Pack",
              "org.bouncycastle.openssl.PEMParser",
              "org.bouncycastle.oer.Element"));

  private PythonTarget(Sandbox sandbox) {
    super(PYTHON.type(), sandbox);
  }

  /** Returns a target with the defaults that {@link ScriptTarget.Builder} lists. */
  public static PythonTarget create() {
    return builder().build();
  }

  /** Returns a builder for a target with other limits. */
  public static Builder builder() {
    return new Builder();
  }

  @Override
  protected void define(ScriptSource source, Tool.Builder tool) {
    boolean needsSchema = source.schema().isEmpty();
    JsonNode described;
    try {
      described = Json.parse(sandbox().describe(source.text(), Boolean.toString(needsSchema)));
    } catch (JsonException e) {
      throw new DefinitionException("the description of main is " + e.summary() + ".");
    }
    tool.target(type(), Map.of("code", source.text()))
        .description(described.path("description").asText());
    if (needsSchema) {
      tool.inputSchema(InputSchema.fromJson(described.path("inputSchema").toString()));
    }
  }

  /** Sets the limits of a {@link PythonTarget}. */
  public static final class Builder extends ScriptTarget.Builder<Builder> {
    private Builder() {
      super(96);
    }

    @Override
    public PythonTarget build() {
      return new PythonTarget(Sandbox.open(PYTHON, settings()));
    }

    @Override
    protected Builder self() {
      return this;
    }
  }
}
