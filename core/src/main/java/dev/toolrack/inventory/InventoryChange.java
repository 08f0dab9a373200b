package dev.toolrack.inventory;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One difference between two inventories. Immutable. */
public final class InventoryChange {
  /** What differs. */
  public enum Kind {
    /** Only the later inventory has the record. */
    ADDED,
    /** Only the earlier inventory has the record. */
    REMOVED,
    /** The tool has another version. */
    VERSION,
    /** The tool has another class of capability. */
    CAPABILITY,
    /** The tool has another side effect. */
    SIDE_EFFECT,
    /** The tool's input or output schema differs, if only in a description. */
    SCHEMA
  }

  private static final List<Map.Entry<Kind, RecordField>> COMPARED =
      List.of(
          Map.entry(Kind.VERSION, RecordField.VERSION),
          Map.entry(Kind.CAPABILITY, RecordField.CAPABILITY_CLASS),
          Map.entry(Kind.SIDE_EFFECT, RecordField.SIDE_EFFECT_CLASS),
          Map.entry(Kind.SCHEMA, RecordField.SCHEMA_DIGEST));

  private final Kind kind;
  private final @Nullable InventoryRecord before;
  private final @Nullable InventoryRecord after;
  private final String detail;

  private InventoryChange(
      Kind kind, @Nullable InventoryRecord before, @Nullable InventoryRecord after, String detail) {
    this.kind = kind;
    this.before = before;
    this.after = after;
    this.detail = detail;
  }

  /** Compares the versions of one tool: each with itself, or the only one left with the other. */
  static List<InventoryChange> between(List<InventoryRecord> earlier, List<InventoryRecord> later) {
    List<InventoryChange> changes = new ArrayList<>();
    Map<String, InventoryRecord> gone = new LinkedHashMap<>();
    earlier.forEach(record -> gone.put(record.version(), record));
    List<InventoryRecord> fresh = new ArrayList<>();
    for (InventoryRecord record : later) {
      InventoryRecord same = gone.remove(record.version());
      if (same == null) {
        fresh.add(record);
      } else {
        compare(same, record, changes);
      }
    }
    if (gone.size() == 1 && fresh.size() == 1) {
      compare(gone.values().iterator().next(), fresh.get(0), changes);
    } else {
      gone.values()
          .forEach(
              r ->
                  changes.add(
                      new InventoryChange(
                          Kind.REMOVED, r, null, "version " + r.version() + " was removed")));
      fresh.forEach(
          r ->
              changes.add(
                  new InventoryChange(
                      Kind.ADDED, null, r, "version " + r.version() + " was added")));
    }
    return changes;
  }

  private static void compare(
      InventoryRecord before, InventoryRecord after, List<InventoryChange> changes) {
    for (Map.Entry<Kind, RecordField> compared : COMPARED) {
      RecordField field = compared.getValue();
      if (!before.get(field).equals(after.get(field))) {
        String detail =
            field.jsonName() + " changed from " + before.get(field) + " to " + after.get(field);
        changes.add(new InventoryChange(compared.getKey(), before, after, detail));
      }
    }
  }

  /** Returns what differs. */
  public Kind kind() {
    return kind;
  }

  /** Returns the id of the tool. */
  public String toolId() {
    return requireNonNullElse(after, before).toolId();
  }

  /** Returns the earlier record; empty if it was added. */
  public Optional<InventoryRecord> before() {
    return Optional.ofNullable(before);
  }

  /** Returns the later record; empty if it was removed. */
  public Optional<InventoryRecord> after() {
    return Optional.ofNullable(after);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InventoryChange that
        && kind == that.kind
        && Objects.equals(before, that.before)
        && Objects.equals(after, that.after);
  }

  @Override
  public int hashCode() {
    return Objects.hash(kind, before, after);
  }

  /** Returns the tool and what changed, as one line. */
  @Override
  public String toString() {
    return toolId() + ": " + detail;
  }
}
