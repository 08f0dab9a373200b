package dev.toolrack.call;

import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.Snapshot;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How a call reaches its tool.
 *
 * @param builtIn the rack's own tool, if it is one; no interceptor sees that
 * @param byRegisteredName whether the name is the tool's own, whatever an override calls it
 * @param gate throws a {@link ToolException} for a tool that may not be reached this way
 * @param outer the calls that this one is made for, if a tool makes it
 * @param fromRack whether a tool of the rack's makes it, whose callees no tenant can replace
 * @param resumes the id of the approval that the host resumes
 */
public record Route(
    @Nullable OfferedTool builtIn,
    boolean byRegisteredName,
    Consumer<OfferedTool> gate,
    @Nullable InnerCalls outer,
    boolean fromRack,
    @Nullable String resumes) {
  /** A client calls a tool by the name that it is shown. */
  public static final Route DIRECT = through(tool -> {});

  public static Route through(Consumer<OfferedTool> gate) {
    return new Route(null, false, gate, null, false, null);
  }

  public static Route to(OfferedTool builtIn) {
    return new Route(builtIn, false, tool -> {}, null, false, null);
  }

  static Route resuming(Frozen call) {
    return new Route(null, true, tool -> {}, null, call.fromRack(), call.id());
  }

  /** Returns the snapshot in which the name is to be found. */
  Snapshot source(Snapshot seen, String name) {
    return fromRack && seen.hidesRacks(name) ? seen.rack() : seen;
  }

  @Nullable OfferedTool resolve(Snapshot snapshot, @Nullable String toolset, String name) {
    if (builtIn != null) {
      return builtIn;
    }
    return byRegisteredName
        ? snapshot.resolveRegistered(toolset, name)
        : snapshot.resolve(toolset, name);
  }
}
