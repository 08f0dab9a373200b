package dev.toolrack.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Embeddings;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolDescriptor;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A rack's search, with an index for each view that has been searched. Thread-safe. */
public final class ToolSearch {
  private final @Nullable Meanings meanings;
  private final Function<InputSchema, JsonNode> trees;
  private final Map<Optional<String>, ToolIndex> indexes = new ConcurrentHashMap<>();

  /**
   * What is searched.
   *
   * @param toolset null for the whole rack
   * @param version differs whenever the tools may
   * @param filter says which of them may be found
   */
  public record Scope(
      @Nullable String toolset,
      Object version,
      Supplier<List<ToolDescriptor>> tools,
      Predicate<ToolDescriptor> filter) {}

  /**
   * Builds no index yet.
   *
   * @param trees gives a schema to read, without the cost of a copy
   */
  public ToolSearch(@Nullable Embeddings embeddings, Function<InputSchema, JsonNode> trees) {
    this.trees = trees;
    this.meanings = embeddings == null ? null : new Meanings(embeddings);
  }

  private ToolSearch(ToolSearch other) {
    this.meanings = other.meanings;
    this.trees = other.trees;
  }

  /** Returns a search with indexes of its own, which shares this one's embeddings. */
  public ToolSearch another() {
    return new ToolSearch(this);
  }

  /** Returns how many tools its indexes hold together. */
  public int indexed() {
    return indexes.isEmpty() ? 0 : indexes.values().stream().mapToInt(ToolIndex::size).sum();
  }

  /** Gives up the embeddings of its tools, but for those that another search may need. */
  public void forgetAllBut(Predicate<ToolDescriptor> shared) {
    indexes.values().forEach(index -> index.forgetAllBut(shared));
  }

  /** Returns the tools that fit, the best first. */
  public List<ToolDescriptor> search(Scope scope, String query, int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("the limit must be at least 1");
    }
    return indexes
        .computeIfAbsent(
            Optional.ofNullable(scope.toolset()), key -> new ToolIndex(meanings, trees))
        .search(scope, query, limit);
  }

  /** Drops the indexes of toolsets that are gone. */
  public void keepOnly(Predicate<String> toolsets) {
    indexes.keySet().removeIf(key -> key.isPresent() && !toolsets.test(key.get()));
  }
}
