package dev.toolrack.providers;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.Mode;
import dev.toolrack.ToolDescriptor;
import dev.toolrack.ToolView;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How an API is asked to load the definitions of a request.
 *
 * @param deferred whether its own search loads the tools that are not pinned
 * @param cached whether it caches the tools that are always loaded
 */
record Loading(boolean deferred, boolean cached) {
  static final Loading PLAIN = new Loading(false, false);

  /** Returns the definitions with their marks, those that are always loaded first. */
  List<ObjectNode> arrange(List<ObjectNode> definitions, ToolView view, ApiFormat format) {
    List<ObjectNode> arranged = new ArrayList<>(definitions);
    List<ObjectNode> later = new ArrayList<>();
    if (deferred) {
      Set<String> loaded =
          view.withMode(Mode.SEARCH).list().stream()
              .map(ToolDescriptor::name)
              .collect(Collectors.toSet());
      definitions.stream()
          .filter(tool -> !loaded.contains(tool.path("name").asText()))
          .forEachOrdered(tool -> later.add(tool.put("defer_loading", true)));
      arranged.removeIf(tool -> tool.has("defer_loading"));
    }
    // A search with nothing to find would only cost tokens.
    if (!later.isEmpty()) {
      arranged.add(0, requireNonNull(format.searchTool()));
    }
    // The mark ends what is cached, and a deferred tool may not have it.
    if (cached && !arranged.isEmpty()) {
      arranged.get(arranged.size() - 1).putObject("cache_control").put("type", "ephemeral");
    }
    arranged.addAll(later);
    return arranged;
  }
}
