package dev.toolrack.catalog;

import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An immutable map from names, where a changed copy shares nearly everything with the original.
 * That keeps registering tools one by one linear, while calls read without a lock.
 *
 * <p>It is a trie over the hash of the name, five bits a level, with a chain for equal hashes.
 */
final class NameMap<V> {
  private static final int BITS = 5;
  private static final int WIDTH = 1 << BITS;

  private sealed interface Node<V> {}

  private record Leaf<V>(String name, V value, @Nullable Leaf<V> next) implements Node<V> {}

  private static final class Branch<V> implements Node<V> {
    final @Nullable Node<V>[] children;

    Branch(@Nullable Node<V>[] children) {
      this.children = children;
    }

    @SuppressWarnings("unchecked") // a new array holds nothing of the wrong type
    static <V> Branch<V> empty() {
      return new Branch<>((Node<V>[]) new Node<?>[WIDTH]);
    }

    Branch<V> with(int slot, @Nullable Node<V> child) {
      Branch<V> copy = new Branch<>(children.clone());
      copy.children[slot] = child;
      return copy;
    }
  }

  private final @Nullable Node<V> root;

  NameMap() {
    this(null);
  }

  private NameMap(@Nullable Node<V> root) {
    this.root = root;
  }

  @Nullable V get(String name) {
    Node<V> node = root;
    for (int shift = 0; node instanceof Branch<V> branch; shift += BITS) {
      node = branch.children[slot(name, shift)];
    }
    for (Leaf<V> leaf = (Leaf<V>) node; leaf != null; leaf = leaf.next) {
      if (leaf.name.equals(name)) {
        return leaf.value;
      }
    }
    return null;
  }

  /** Returns a copy with this value, or without the name if the value is null. */
  NameMap<V> with(String name, @Nullable V value) {
    return new NameMap<>(with(root, 0, name, value));
  }

  private static <V> @Nullable Node<V> with(
      @Nullable Node<V> node, int shift, String name, @Nullable V value) {
    if (node instanceof Branch<V> branch) {
      int slot = slot(name, shift);
      Branch<V> changed = branch.with(slot, with(branch.children[slot], shift + BITS, name, value));
      return value == null && Arrays.stream(changed.children).allMatch(Objects::isNull)
          ? null
          : changed;
    }
    Leaf<V> old = (Leaf<V>) node;
    if (old != null && value != null && old.name.hashCode() != name.hashCode()) {
      return with(Branch.<V>empty().with(slot(old.name, shift), old), shift, name, value);
    }
    Leaf<V> chain = value == null ? null : new Leaf<>(name, value, null);
    for (; old != null; old = old.next) {
      if (!old.name.equals(name)) {
        chain = new Leaf<>(old.name, old.value, chain);
      }
    }
    return chain;
  }

  private static int slot(String name, int shift) {
    return (name.hashCode() >>> shift) & (WIDTH - 1);
  }

  boolean isEmpty() {
    return root == null;
  }

  int size() {
    int[] count = {0};
    forEach((name, value) -> count[0]++);
    return count[0];
  }

  /** Returns the entries, ordered by name. */
  NavigableMap<String, V> sorted() {
    NavigableMap<String, V> all = new TreeMap<>();
    forEach(all::put);
    return all;
  }

  /** Visits the entries in no particular order. */
  void forEach(BiConsumer<String, V> action) {
    visit(root, action);
  }

  private static <V> void visit(@Nullable Node<V> node, BiConsumer<String, V> action) {
    if (node instanceof Branch<V> branch) {
      for (Node<V> child : branch.children) {
        visit(child, action);
      }
      return;
    }
    for (Leaf<V> leaf = (Leaf<V>) node; leaf != null; leaf = leaf.next) {
      action.accept(leaf.name, leaf.value);
    }
  }
}
