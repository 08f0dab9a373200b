package dev.toolrack.search;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.ToolDescriptor;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The index of what one view offers. It follows changes by reading only the tools that are new. */
final class ToolIndex {
  /** A tool with less than this share of the best score only happens to have one of the words. */
  private static final float CUT_OFF = 0.15f;

  private static final int MAX_QUERY_CHARS = 2000;

  private final @Nullable Meanings meanings;
  private final Function<InputSchema, JsonNode> trees;
  private final ReentrantLock lock = new ReentrantLock();
  private final WordIndex words = new WordIndex();
  private IdentityHashMap<ToolDescriptor, Integer> numbers = new IdentityHashMap<>();

  /**
   * By number. Each is replaced whole, so a search can read them after it has let go of the lock.
   */
  private volatile List<@Nullable ToolDescriptor> tools = List.of();

  private List<String> texts = List.of();
  private @Nullable Object version;

  ToolIndex(@Nullable Meanings meanings, Function<InputSchema, JsonNode> trees) {
    this.trees = trees;
    this.meanings = meanings;
  }

  int size() {
    return tools.size();
  }

  void forgetAllBut(Predicate<ToolDescriptor> shared) {
    for (ToolDescriptor tool : tools) {
      if (meanings != null && tool != null && !shared.test(tool)) {
        meanings.forget(Meanings.textOf(tool));
      }
    }
  }

  List<ToolDescriptor> search(ToolSearch.Scope scope, String whole, int limit) {
    String query = whole.substring(0, Math.min(whole.length(), MAX_QUERY_CHARS));
    float[] scores;
    float full;
    List<@Nullable ToolDescriptor> scored;
    List<String> described;
    lock.lock();
    try {
      follow(scope);
      scored = tools;
      described = texts;
      scores = words.score(query, scored.size());
      full = meanings == null ? 0 : words.fullScore(query);
    } finally {
      lock.unlock();
    }
    if (meanings != null && !query.isBlank()) {
      scores = meanings.fuse(query, described, scores, full);
    }
    return best(scores, scored, query, scope.filter(), limit);
  }

  private void follow(ToolSearch.Scope scope) {
    if (scope.version().equals(version)) {
      return;
    }
    List<@Nullable ToolDescriptor> next = new ArrayList<>(tools);
    List<String> nextTexts = new ArrayList<>(texts);
    BitSet free = new BitSet();
    free.set(0, next.size());
    List<ToolDescriptor> added = new ArrayList<>();
    for (ToolDescriptor tool : scope.tools().get()) {
      Integer number = numbers.get(tool);
      if (number == null) {
        added.add(tool);
      } else {
        free.clear(number);
      }
    }
    BitSet gone = new BitSet();
    Set<String> unused = new HashSet<>();
    for (int number : free.stream().filter(n -> next.get(n) != null).toArray()) {
      numbers.remove(next.set(number, null));
      unused.add(nextTexts.set(number, ""));
      gone.set(number);
    }
    if (!gone.isEmpty()) {
      words.remove(gone);
    }
    if (numbers.isEmpty()) {
      numbers = new IdentityHashMap<>(added.size());
    }
    // Neighbours by name share most words, whose terms then stay in the processor's cache.
    added.sort(Comparator.comparing(ToolDescriptor::name));
    ToolTerms terms = new ToolTerms(words);
    int number = -1;
    for (ToolDescriptor tool : added) {
      number = free.nextSetBit(number + 1);
      if (number < 0) {
        number = next.size();
        next.add(null);
        nextTexts.add("");
      }
      next.set(number, tool);
      nextTexts.set(number, meanings == null ? "" : Meanings.textOf(tool));
      unused.remove(nextTexts.get(number));
      numbers.put(tool, number);
      terms.add(number, tool, trees.apply(tool.inputSchema()));
    }
    if (meanings != null) {
      unused.forEach(meanings::forget);
    }
    tools = next;
    texts = nextTexts;
    version = scope.version();
  }

  private record Found(ToolDescriptor tool, float score) {}

  /** A tool whose name is the query comes first, and ties go by name. */
  private static List<ToolDescriptor> best(
      float[] scores,
      List<@Nullable ToolDescriptor> tools,
      String query,
      Predicate<ToolDescriptor> filter,
      int limit) {
    Comparator<Found> order =
        Comparator.comparingDouble((Found found) -> -found.score)
            .thenComparing(found -> found.tool.name());
    PriorityQueue<Found> kept = new PriorityQueue<>(order.reversed());
    float top = 0;
    for (float score : scores) {
      top = Math.max(top, score);
    }
    String name = query.strip().replace(' ', '_');
    for (int i = 0; i < scores.length; i++) {
      ToolDescriptor tool = scores[i] > top * CUT_OFF ? tools.get(i) : null;
      if (tool == null) {
        continue;
      }
      float score = tool.name().equalsIgnoreCase(name) ? Float.MAX_VALUE : scores[i];
      if ((kept.size() < limit || score >= kept.element().score) && filter.test(tool)) {
        kept.add(new Found(tool, score));
        if (kept.size() > limit) {
          kept.remove();
        }
      }
    }
    return kept.stream().sorted(order).map(Found::tool).toList();
  }
}
