package dev.toolrack.view;

import dev.toolrack.Target;
import dev.toolrack.ToolHandler;
import dev.toolrack.ToolResult;
import dev.toolrack.ToolView;
import dev.toolrack.Verdict;
import dev.toolrack.call.CallContext;
import dev.toolrack.call.Pipeline;
import dev.toolrack.catalog.Catalog;
import java.util.Collection;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What the views of one rack share.
 *
 * @param codeRunner runs a model's own code
 */
public record Views(Pipeline pipeline, KeptResults kept, ToolHandler codeRunner) {

  public static Views of(Pipeline pipeline, Collection<Target> targets) {
    ToolHandler runner =
        targets.stream()
            .flatMap(target -> target.codeRunner().stream())
            .findFirst()
            .orElse(
                call ->
                    ToolResult.error(
                        Verdict.FAILED,
                        "The host has no target that runs code. Retrying will not help."));
    return new Views(pipeline, new KeptResults(pipeline.settings().store()), runner);
  }

  /** Returns the view of a toolset or, given none, of every tool. */
  ToolView view(Catalog catalog, @Nullable String toolset) {
    return new RackView(this, CallContext.of(catalog, toolset), null, OptionalInt.empty());
  }
}
