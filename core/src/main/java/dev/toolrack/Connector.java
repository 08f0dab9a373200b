package dev.toolrack;

import static java.util.Objects.requireNonNull;

import dev.toolrack.text.Text;
import java.text.Normalizer;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tools that are registered, replaced, switched and removed as one, such as those of one API.
 * Immutable, with value equality.
 */
public final class Connector {
  private static final int MAX_SLUG = 64;

  private final String slug;
  private final String name;
  private final List<Tool> tools;

  private final @Nullable String source;
  private final boolean untrusted;

  private Connector(String slug, String name, Collection<Tool> tools) {
    this(slug, name, tools, null, false);
  }

  private Connector(
      String slug,
      String name,
      Collection<Tool> tools,
      @Nullable String source,
      boolean untrusted) {
    this.source = source;
    this.untrusted = untrusted;
    Text.firstRepeated(tools.stream().map(Tool::name))
        .ifPresent(
            repeated -> {
              throw new DuplicateNameException(
                  Text.subject("tool", repeated) + "name is used by two of the tools. Rename one.");
            });
    this.slug = Syntax.SLUG.check("connector", name, "slug", slug);
    this.name = name;
    this.tools = tools.stream().sorted(Comparator.comparing(Tool::name)).toList();
  }

  /**
   * Returns a connector whose slug comes from its name: "Shop API" gives {@code shop-api}.
   *
   * @throws DefinitionException if the name has no Latin letter or digit, or two tools share a name
   */
  public static Connector of(String name, Collection<Tool> tools) {
    String slug =
        Normalizer.normalize(name, Normalizer.Form.NFKD)
            .replaceAll("\\p{M}", "")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-", "");
    slug = slug.substring(0, Math.min(slug.length(), MAX_SLUG)).replaceAll("-$", "");
    return new Connector(slug, name, tools);
  }

  /** Returns a connector with a slug of up to 64 lower-case letters, digits or {@code -}. */
  public static Connector of(String slug, String name, Collection<Tool> tools) {
    return new Connector(slug, requireNonNull(name, "name"), tools);
  }

  /**
   * Returns this connector with a mark of where it came from, such as a hash of its file's path. It
   * then does not replace a different connector from another source unless {@link Risk#REMOVAL} is
   * accepted. The mark is stored, and has no part in equality.
   */
  public Connector withSource(String source) {
    return new Connector(slug, name, tools, requireNonNull(source, "source"), untrusted);
  }

  /**
   * Returns this connector with a mark that a third party, such as the author of an API's document,
   * chose where its tools send requests. It is then checked for {@link Risk#NEW_HOST}. The mark has
   * no part in equality.
   */
  public Connector untrusted() {
    return new Connector(slug, name, tools, source, true);
  }

  /** Returns what {@link #withSource} was given. */
  public Optional<String> source() {
    return Optional.ofNullable(source);
  }

  /** Returns whether it is marked {@link #untrusted()}. */
  public boolean isUntrusted() {
    return untrusted;
  }

  /** Returns what identifies the connector in a rack. */
  public String slug() {
    return slug;
  }

  /** Returns its name for people. */
  public String name() {
    return name;
  }

  /** Returns its tools, ordered by name. */
  public List<Tool> tools() {
    return tools;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Connector that
        && slug.equals(that.slug)
        && name.equals(that.name)
        && tools.equals(that.tools);
  }

  @Override
  public int hashCode() {
    return Objects.hash(slug, name, tools);
  }

  @Override
  public String toString() {
    return "Connector[" + slug + ", " + tools.size() + " tools]";
  }
}
