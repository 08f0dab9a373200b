package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Text with placeholders. Literals and placeholders alternate, beginning and ending with a literal
 * that may be empty. A value is appended and never scanned, so it cannot be expanded again.
 */
record Template(List<String> literals, List<Placeholder> placeholders) {

  /** The two sides of a separator. {@code after} is null if there was no separator. */
  record Halves(Template before, @Nullable Template after) {}

  Template {
    literals = List.copyOf(literals);
    placeholders = List.copyOf(placeholders);
  }

  static Template parse(String text, TemplateField field) {
    if (!Escape.isWellFormed(text)) {
      throw field.refuse("has half of a surrogate pair. Write whole Unicode characters.");
    }
    List<String> literals = new ArrayList<>();
    List<Placeholder> placeholders = new ArrayList<>();
    StringBuilder literal = new StringBuilder();
    int from = 0;
    for (int open = text.indexOf("{{"); open >= 0; open = text.indexOf("{{", from)) {
      // Before two braces, and only there, a backslash escapes another backslash or the braces.
      int backslashes = 0;
      while (open - backslashes > from && text.charAt(open - backslashes - 1) == '\\') {
        backslashes++;
      }
      literal.append(text, from, open - (backslashes + 1) / 2);
      if (backslashes % 2 == 1) {
        literal.append("{{");
        from = open + 2;
        continue;
      }
      for (; text.startsWith("{{{", open); open++) {
        literal.append('{');
      }
      int close = text.indexOf("}}", open);
      if (close < 0) {
        throw field.refuse(
            "opens a placeholder that never ends. Close it with }}, or write \\{{ for the braces"
                + " themselves.");
      }
      literals.add(literal.toString());
      literal.setLength(0);
      placeholders.add(Placeholder.parse(text.substring(open + 2, close), field));
      from = close + 2;
    }
    literals.add(literal.append(text, from, text.length()).toString());
    return new Template(literals, placeholders);
  }

  boolean isLiteral() {
    return placeholders.isEmpty();
  }

  /** Returns the text before the first placeholder, which is all of a literal template. */
  String head() {
    return literals.get(0);
  }

  /** Returns the placeholder if the template is that and nothing else. */
  @Nullable Placeholder sole() {
    return placeholders.size() == 1 && head().isEmpty() && literals.get(1).isEmpty()
        ? placeholders.get(0)
        : null;
  }

  /** Returns the placeholder to name when the text as a whole is refused: an argument, if any. */
  Placeholder culprit() {
    return placeholders.stream()
        .filter(placeholder -> placeholder.kind() == Placeholder.Kind.ARGUMENT)
        .findFirst()
        .orElse(placeholders.get(0));
  }

  /** Returns the text of a name, which is structure and therefore never a value's to choose. */
  String asName(TemplateField field) {
    if (!isLiteral()) {
      throw field.refuse(
          "uses " + placeholders.get(0) + " as a name. Write names out; placeholders fill values.");
    }
    return head();
  }

  /** Returns this template, refusing a style that its place cannot hold. */
  Template allowing(Set<ValueStyle> styles, TemplateField field) {
    for (Placeholder placeholder : placeholders) {
      if (!styles.contains(placeholder.encoding().style())) {
        throw field.refuse(
            "uses "
                + placeholder
                + " where its style cannot be written. In encoding, give it one of "
                + ValueStyle.names(styles)
                + ".");
      }
    }
    return this;
  }

  /** Like {@link #allowing}, for a pair, whose own styles are for a placeholder that fills it. */
  Template asValue(Set<ValueStyle> styles, TemplateField field) {
    return allowing(sole() != null ? styles : ValueStyle.IN_TEXT, field);
  }

  Template mapLiterals(UnaryOperator<String> mapper) {
    List<String> mapped = new ArrayList<>(literals);
    mapped.replaceAll(mapper);
    return mapped.equals(literals) ? this : new Template(mapped, placeholders);
  }

  /** Cuts at the first {@code separator} outside a placeholder. */
  Halves cut(char separator) {
    for (int i = 0; i < literals.size(); i++) {
      String literal = literals.get(i);
      int at = literal.indexOf(separator);
      if (at >= 0) {
        List<String> before = new ArrayList<>(literals.subList(0, i + 1));
        List<String> after = new ArrayList<>(literals.subList(i, literals.size()));
        before.set(i, literal.substring(0, at));
        after.set(0, literal.substring(at + 1));
        return new Halves(
            new Template(before, placeholders.subList(0, i)),
            new Template(after, placeholders.subList(i, placeholders.size())));
      }
    }
    return new Halves(this, null);
  }

  /** Cuts at every {@code separator} outside a placeholder, keeping empty pieces. */
  List<Template> split(char separator) {
    List<Template> pieces = new ArrayList<>();
    List<String> open = new ArrayList<>();
    int first = 0;
    for (int i = 0; i < literals.size(); i++) {
      String literal = literals.get(i);
      int from = 0;
      for (int at; (at = literal.indexOf(separator, from)) >= 0; from = at + 1) {
        open.add(literal.substring(from, at));
        pieces.add(new Template(open, placeholders.subList(first, i)));
        open.clear();
        first = i;
      }
      open.add(literal.substring(from));
    }
    pieces.add(new Template(open, placeholders.subList(first, placeholders.size())));
    return pieces;
  }

  /** Returns the text, or null if any value is absent or null. */
  @Nullable String renderIfPresent(PlaceholderValues values, Escape escape) {
    // Every value is looked up, so that an absent argument cannot hide a missing secret.
    boolean complete = true;
    for (Placeholder placeholder : placeholders) {
      complete &= !PlaceholderValues.isNothing(values.get(placeholder));
    }
    return complete ? render(values, escape) : null;
  }

  /** Returns the text, refusing the call if any value is absent or null. */
  String renderRequired(PlaceholderValues values, Escape escape) {
    for (Placeholder placeholder : placeholders) {
      if (PlaceholderValues.isNothing(values.get(placeholder))) {
        throw placeholder.refuse("needs a value");
      }
    }
    return render(values, escape);
  }

  /** Returns the text, in which a value that is absent or null is empty. */
  String render(PlaceholderValues values, Escape escape) {
    if (isLiteral()) {
      return head();
    }
    StringBuilder text = new StringBuilder(head());
    for (int i = 0; i < placeholders.size(); i++) {
      Placeholder placeholder = placeholders.get(i);
      JsonNode value = values.get(placeholder);
      if (!PlaceholderValues.isNothing(value)) {
        int start = text.length();
        text.append(
            escape.takesStyles()
                ? new Expansion(placeholder, values, escape).text(value)
                : values.encode(placeholder, value, escape));
        if (placeholder.kind() == Placeholder.Kind.SECRET) {
          concealWithNeighbours(text, start, literals.get(i + 1), values);
        }
      }
      text.append(literals.get(i + 1));
    }
    return text.toString();
  }

  /**
   * A guessable secret is redacted only as a whole token, and in {@code bot{{secret:token}}} the
   * token that a server echoes starts with {@code bot}.
   */
  private static void concealWithNeighbours(
      StringBuilder text, int start, String following, PlaceholderValues values) {
    int from = start;
    while (from > 0 && joinsTokens(text.charAt(from - 1))) {
      from--;
    }
    int more = (int) following.chars().takeWhile(Template::joinsTokens).count();
    if (from < start || more > 0) {
      values.conceal(text.substring(from) + following.substring(0, more));
    }
  }

  private static boolean joinsTokens(int c) {
    return Character.isLetterOrDigit(c) || c == '_' || c == '.';
  }
}
