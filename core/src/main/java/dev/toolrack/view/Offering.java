package dev.toolrack.view;

import dev.toolrack.Mode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.Toolset;
import dev.toolrack.catalog.OfferedTool;
import dev.toolrack.catalog.Snapshot;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one view offers at one moment.
 *
 * @param pinned registered names
 * @param budget the most characters of a result, or 0 for no limit
 */
record Offering(
    Snapshot snapshot, @Nullable String toolset, Mode mode, Set<String> pinned, int budget) {

  static Offering of(
      Snapshot snapshot, @Nullable String name, @Nullable Mode chosen, OptionalInt budget) {
    Toolset toolset = snapshot.toolset(name);
    if (name != null && toolset == null) {
      return new Offering(snapshot, name, Mode.LIST, Set.of(), 0); // It offers nothing in any mode.
    }
    Mode mode = chosen != null ? chosen : toolset == null ? Mode.LIST : toolset.mode();
    OptionalInt stated = budget.isPresent() || toolset == null ? budget : toolset.maxResultChars();
    return new Offering(
        snapshot,
        name,
        mode,
        toolset == null ? Set.of() : toolset.pinned(),
        stated.orElse(mode == Mode.LIST ? 0 : Toolset.USUAL_RESULT_CHARS));
  }

  /** Whether it is just the tools, with their whole results. */
  boolean isPlain() {
    return mode == Mode.LIST && budget == 0;
  }

  /** Returns the rack's own tool of this name, if it is offered. It hides any other. */
  Optional<MetaTool> metaTool(String name) {
    return metaTools().filter(meta -> meta.tool().name().equals(name)).findFirst();
  }

  private Stream<MetaTool> metaTools() {
    return Stream.of(MetaTool.values())
        .filter(meta -> meta == MetaTool.READ_RESULT ? budget > 0 : meta.serves(mode));
  }

  /** Returns one of the view's own tools, whether it is listed or must be found. */
  Optional<ToolDescriptor> member(String name) {
    return Optional.ofNullable(snapshot.offered(toolset, name));
  }

  boolean lists(OfferedTool tool) {
    return mode == Mode.LIST || pinned.contains(tool.entry().name());
  }

  Optional<ToolDescriptor> get(String name) {
    if (isPlain()) {
      return member(name);
    }
    OfferedTool own = snapshot.resolve(toolset, name);
    return metaTool(name)
        .map(meta -> meta.offered().descriptor())
        .or(() -> member(name).filter(tool -> own != null && lists(own)).map(this::shown));
  }

  private ToolDescriptor shown(ToolDescriptor tool) {
    return budget > 0 ? tool.withoutResultTypes() : tool;
  }

  List<ToolDescriptor> list() {
    if (isPlain()) {
      return snapshot.list(toolset);
    }
    Map<String, ToolDescriptor> listed = new TreeMap<>();
    Stream<ToolDescriptor> own =
        mode == Mode.LIST
            ? snapshot.list(toolset).stream()
            : pinned.stream()
                .flatMap(name -> Stream.ofNullable(snapshot.resolveRegistered(toolset, name)))
                .flatMap(tool -> member(tool.descriptor().name()).stream());
    own.forEach(tool -> listed.put(tool.name(), shown(tool)));
    metaTools().forEach(meta -> listed.put(meta.tool().name(), meta.offered().descriptor()));
    return List.copyOf(listed.values());
  }
}
