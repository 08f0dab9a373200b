package dev.toolrack.inventory;

import dev.toolrack.SideEffect;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One version of one tool, without a word of its description or configuration. Immutable. */
public final class InventoryRecord {
  /** Without leading zeros, the longer of two numbers is the greater. */
  private static final Comparator<String> NUMERICALLY =
      Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());

  static final Comparator<InventoryRecord> ORDER =
      Comparator.comparing(InventoryRecord::toolId)
          .thenComparing(
              record -> record.version().split("\\.", -1),
              (a, b) -> Arrays.compare(a, b, NUMERICALLY));

  /** In the order of {@link RecordField}. */
  private final List<String> values;

  InventoryRecord(List<String> values) {
    this.values = List.copyOf(values);
  }

  String get(RecordField field) {
    return values.get(List.of(RecordField.values()).indexOf(field));
  }

  /** Returns the id, such as {@code tool:shop.example/lookup-order}. */
  public String toolId() {
    return get(RecordField.TOOL_ID);
  }

  /** Returns the version, such as {@code 1.0.0}. */
  public String version() {
    return get(RecordField.VERSION);
  }

  /** Returns the class of capability, such as {@code capability:shop.example/http}. */
  public String capabilityClass() {
    return get(RecordField.CAPABILITY_CLASS);
  }

  /** Returns what a call may do. */
  public SideEffect sideEffect() {
    return SideEffect.valueOf(
        get(RecordField.SIDE_EFFECT_CLASS).toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** Returns {@code sha256:} and the digest of the tool's input and output schemas. */
  public String schemaDigest() {
    return get(RecordField.SCHEMA_DIGEST);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof InventoryRecord that && values.equals(that.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }

  @Override
  public String toString() {
    return "InventoryRecord[" + toolId() + " " + version() + "]";
  }
}
