package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Replaces each {@code ${NAME}} in the text values of a rack file. */
final class Variables {
  /** A dollar sign before a template's {@code {{amount}}} is only a dollar sign. */
  private static final Pattern USE =
      Pattern.compile("\\$(\\$)?\\{(?!\\{)(?:([A-Za-z_]\\w{0,255}+)})?");

  /** Text in another language, which may have a use of its own for that syntax. */
  private static final Pattern VERBATIM =
      Pattern.compile("/x-.*|/tools/\\d+/configuration/[^/]+/code|/apis/\\d+/document");

  private static final Pattern NAMES_SECRET = Pattern.compile("/apis/\\d+/secret(s|Parameters)/.*");

  /** Aliases can repeat a use many times over. */
  private static final int MAX_ADDED_CHARS = 2 << 20;

  private final Function<String, @Nullable String> environment;
  private long added;

  private Variables(Function<String, @Nullable String> environment) {
    this.environment = environment;
  }

  static FilePart replaceIn(FilePart root, Function<String, @Nullable String> environment) {
    return root.with(new Variables(environment).copy(root));
  }

  /** An alias is the very node of its anchor, so nothing is changed in place. */
  private JsonNode copy(FilePart part) {
    JsonNode value = part.value();
    if (!hasUse(value) || VERBATIM.matcher(part.pointer().toString()).matches()) {
      return value;
    }
    if (value.isTextual()) {
      return TextNode.valueOf(
          USE.matcher(value.asText())
              .replaceAll(use -> Matcher.quoteReplacement(valueOf(use, part))));
    }
    if (value.isArray()) {
      ArrayNode array = JsonNodeFactory.instance.arrayNode();
      part.items().forEach(item -> array.add(copy(item)));
      return array;
    }
    ObjectNode object = JsonNodeFactory.instance.objectNode();
    part.members().forEach((key, member) -> object.set(key, copy(member)));
    return object;
  }

  private static boolean hasUse(JsonNode value) {
    for (JsonNode child : value) {
      if (hasUse(child)) {
        return true;
      }
    }
    return value.isTextual() && value.asText().contains("${");
  }

  private String valueOf(MatchResult use, FilePart part) {
    if (use.group(1) != null) {
      return use.group().substring(1);
    }
    String name = use.group(2);
    if (name == null) {
      throw part.refuse(
          "${ must go on with a variable's name and }, and takes no default. For the characters themselves, write $${.");
    }
    if (NAMES_SECRET.matcher(part.pointer().toString()).matches()) {
      throw part.refuse(
          "this is the name of a secret, and no variable may stand for it. Write a name, and set that secret in the rack.");
    }
    String value = environment.apply(name);
    if (value == null || value.isEmpty()) {
      throw part.refuse(
          "the variable %s is %s. Set it, or write $${ for the characters themselves."
              .formatted(name, value == null ? "not set" : "empty"));
    }
    added += value.length();
    if (added > MAX_ADDED_CHARS) {
      throw part.refuse("the variables add over " + MAX_ADDED_CHARS + " characters in all.");
    }
    return value;
  }
}
