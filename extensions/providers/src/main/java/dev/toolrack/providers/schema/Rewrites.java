package dev.toolrack.providers.schema;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.InputSchema;
import dev.toolrack.schema.rewrite.PortableSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The forms of one schema, each written once and kept with the schema. Thread-safe. */
public final class Rewrites {
  /** A strict form, or else the reason that there is none. */
  public record Strict(@Nullable StrictSchema schema, String obstacle) {}

  private final PortableSchema portable;
  private final JsonNode tree;
  private final Map<Subset, Strict> strict = new ConcurrentHashMap<>();

  private Rewrites(String schema) {
    this.portable = new PortableSchema(schema);
    this.tree = portable.tree();
  }

  public static Rewrites of(InputSchema schema) {
    return schema.derived(Rewrites.class, Rewrites::new);
  }

  /** Returns the form that is not strict, which must not be changed. */
  public JsonNode tree() {
    return tree;
  }

  public Strict strict(Subset subset) {
    return strict.computeIfAbsent(subset, this::write);
  }

  private Strict write(Subset subset) {
    try {
      return new Strict(new StrictSchema(portable, subset), "");
    } catch (NotStrictException e) {
      return new Strict(null, String.valueOf(e.getMessage()));
    }
  }

  /** Undoes in a model's arguments what the form that it was offered changed. */
  public String restore(String arguments, @Nullable Subset subset) {
    StrictSchema offered = subset == Subset.OPENAI ? strict(subset).schema() : null;
    return offered != null ? offered.restore(arguments) : portable.restore(arguments);
  }
}
