package dev.toolrack.plain;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Store.Entry;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ConcurrentModificationException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The members of a parsed object, in order. Most objects have a handful, which an array holds in a
 * third of a hash map's memory and searches as quickly. A larger one moves into a hash map.
 */
public final class Members extends AbstractMap<String, JsonNode> {
  private static final int FEW = 8;
  private static final Member[] NONE = {};

  private Member[] few = NONE;
  private int count;
  private @Nullable Map<String, JsonNode> many;

  private static final class Member extends SimpleEntry<String, JsonNode> {
    final int hash;

    Member(String name, JsonNode value) {
      super(name, value);
      this.hash = name.hashCode();
    }
  }

  private @Nullable Member find(@Nullable Object name) {
    int hash = name instanceof String text ? text.hashCode() : 0;
    for (int i = 0; i < count; i++) {
      Member member = few[i];
      if (member.hash == hash && member.getKey().equals(name)) {
        return member;
      }
    }
    return null;
  }

  @Override
  public @Nullable JsonNode get(@Nullable Object name) {
    if (many != null) {
      return many.get(name);
    }
    Member member = find(name);
    return member == null ? null : member.getValue();
  }

  @Override
  public boolean containsKey(@Nullable Object name) {
    return get(name) != null;
  }

  @Override
  public @Nullable JsonNode put(String name, JsonNode value) {
    if (many == null) {
      Member member = find(name);
      if (member != null) {
        return member.setValue(value);
      }
      if (count < FEW) {
        few = count < few.length ? few : new Member[FEW];
        few[count++] = new Member(name, value);
        return null;
      }
      many = new LinkedHashMap<>(this);
      few = NONE;
    }
    return many.put(name, value);
  }

  @Override
  public @Nullable JsonNode remove(@Nullable Object name) {
    return many != null ? many.remove(name) : super.remove(name);
  }

  @Override
  public int size() {
    return many != null ? many.size() : count;
  }

  @Override
  public Set<Entry<String, JsonNode>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<String, JsonNode>> iterator() {
        return many != null ? many.entrySet().iterator() : new Cursor();
      }

      @Override
      public int size() {
        return Members.this.size();
      }
    };
  }

  private final class Cursor implements Iterator<Entry<String, JsonNode>> {
    private int expected = count;
    private int next;
    private boolean removable;

    @Override
    public boolean hasNext() {
      return next < expected;
    }

    @Override
    public Entry<String, JsonNode> next() {
      if (count != expected || many != null) {
        throw new ConcurrentModificationException();
      }
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      removable = true;
      return few[next++];
    }

    @Override
    public void remove() {
      if (!removable) {
        throw new IllegalStateException();
      }
      removable = false;
      System.arraycopy(few, next, few, next - 1, count - next);
      next--;
      expected = --count;
    }
  }
}
