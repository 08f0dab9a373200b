package dev.toolrack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.toolrack.text.Spelling;
import dev.toolrack.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;

/**
 * Reads a tool's configuration in {@link Target#bind}, so that every target refuses a mistake in
 * the same words: the tool, the field and the fix.
 *
 * <p>Every reading method throws {@link DefinitionException} for a field of the wrong type. A field
 * that is {@code null} counts as absent.
 */
public final class Configuration {
  private final String subject;
  private final String prefix;
  private final JsonNode object;

  Configuration(String subject, String prefix, JsonNode object) {
    this.subject = subject;
    this.prefix = prefix;
    this.object = object;
  }

  /** Returns a reader of {@code configuration.<type>}, which is empty if the tool has none. */
  public static Configuration of(Tool tool) {
    return new Configuration(
        Text.subject("tool", tool.name()),
        "configuration." + tool.type().orElse("") + ".",
        tool.configurationTree());
  }

  /**
   * Returns a reader of any other object of settings, which is copied.
   *
   * @throws DefinitionException if it is not an object
   */
  public static Configuration of(JsonNode settings) {
    if (!settings.isObject()) {
      throw new DefinitionException("expected an object of settings.");
    }
    return new Configuration("", "", settings.deepCopy());
  }

  /** Returns " Did you mean x?" for the candidate nearest to a word, or "" if none is near. */
  public static String didYouMean(String word, Collection<String> candidates) {
    return Spelling.didYouMean(word, candidates);
  }

  /** Refuses any field but these, naming the nearest known one. */
  public Configuration allowOnly(String... known) {
    List<String> allowed = List.of(known);
    for (String field : fields()) {
      if (!allowed.contains(field)) {
        String hint = didYouMean(field, allowed);
        throw refuse(
            field,
            "is not a known field."
                + (hint.isEmpty() ? " The fields are " + String.join(", ", allowed) + "." : hint));
      }
    }
    return this;
  }

  /** Returns the names of the fields, in the author's order. */
  public List<String> fields() {
    List<String> names = new ArrayList<>();
    object.fieldNames().forEachRemaining(names::add);
    return List.copyOf(names);
  }

  /** Returns a string that must be there. */
  public String string(String field) {
    return optionalString(field)
        .orElseThrow(() -> refuse(field, "is missing. Add it as a string."));
  }

  /** Returns a string. */
  public Optional<String> optionalString(String field) {
    return get(field, JsonNode::isTextual, "a string").map(JsonNode::textValue);
  }

  /** Returns a boolean. */
  public Optional<Boolean> optionalBoolean(String field) {
    return get(field, JsonNode::isBoolean, "true or false").map(JsonNode::booleanValue);
  }

  /** Returns a whole number between {@code min} and {@code max}, both included. */
  public OptionalInt optionalInt(String field, int min, int max) {
    Predicate<JsonNode> fits =
        n ->
            n.canConvertToInt()
                && n.canConvertToExactIntegral()
                && n.intValue() >= min
                && n.intValue() <= max;
    return get(field, fits, "a whole number from " + min + " to " + max)
        .map(number -> OptionalInt.of(number.intValue()))
        .orElse(OptionalInt.empty());
  }

  /** Returns an array of strings, which is empty if the field is absent. */
  public List<String> strings(String field) {
    List<String> strings = new ArrayList<>();
    for (JsonNode item :
        get(field, JsonNode::isArray, "an array of strings").orElse(NullNode.instance)) {
      if (!item.isTextual()) {
        throw refuse(field, "must be an array of strings.");
      }
      strings.add(item.textValue());
    }
    return List.copyOf(strings);
  }

  /** Returns a reader of a nested object. */
  public Optional<Configuration> optionalObject(String field) {
    return get(field, JsonNode::isObject, "an object")
        .map(nested -> new Configuration(subject, prefix + Text.printable(field) + ".", nested));
  }

  /** Returns a copy of a field of any type. */
  public Optional<JsonNode> optionalJson(String field) {
    return get(field, any -> true, "JSON").map(JsonNode::deepCopy);
  }

  /**
   * Returns the exception to throw for a field.
   *
   * @param problem goes on from the field's name, and ends with the fix: "is not a URL. Start it
   *     with https://."
   */
  public DefinitionException refuse(String field, String problem) {
    return new DefinitionException(subject + prefix + Text.printable(field) + " " + problem);
  }

  private Optional<JsonNode> get(String field, Predicate<JsonNode> fits, String expected) {
    JsonNode value = object.get(field);
    if (value == null || value.isNull()) {
      return Optional.empty();
    }
    if (!fits.test(value)) {
      throw refuse(field, "must be " + expected + ".");
    }
    return Optional.of(value);
  }
}
