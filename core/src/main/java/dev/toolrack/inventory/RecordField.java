package dev.toolrack.inventory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.SideEffect;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The five fields of a record, and their rules. The reader and the JSON Schema both follow these.
 */
enum RecordField {
  TOOL_ID(512, "tool:" + Grammar.QUALIFIED_NAME, "tool:NAMESPACE/NAME"),
  VERSION(64, Grammar.VERSION, "three numbers without leading zeros"),
  CAPABILITY_CLASS(
      512,
      "capability:" + Grammar.QUALIFIED_NAME + "(?:@" + Grammar.VERSION + ")?",
      "capability:NAMESPACE/NAME, with an optional @VERSION"),
  SIDE_EFFECT_CLASS(
      sideEffects().stream().mapToInt(String::length).max().orElseThrow(),
      "(?:" + String.join("|", sideEffects()) + ")",
      "one of " + String.join(", ", sideEffects())),
  SCHEMA_DIGEST(71, "sha256:[0-9a-f]{64}", "sha256: and 64 lower-case hex digits");

  final int maxLength;
  final Pattern pattern;
  private final String advice;

  RecordField(int maxLength, String regex, String advice) {
    this.maxLength = maxLength;
    this.pattern = Pattern.compile(regex);
    this.advice = advice;
  }

  static List<String> sideEffects() {
    return Stream.of(SideEffect.values()).map(SideEffect::jsonName).toList();
  }

  static boolean isNamespace(String text) {
    return (text + "/a").matches(Grammar.QUALIFIED_NAME);
  }

  String jsonName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns this field of a record. The refusal never quotes it, since it could hold anything. */
  String readFrom(JsonNode record, String place) {
    String text = record.path(jsonName()).textValue();
    if (text == null || text.length() > maxLength || !pattern.matcher(text).matches()) {
      throw Inventory.refuse(
          place + "." + jsonName(),
          "must be " + advice + ", in at most " + maxLength + " characters");
    }
    return text;
  }

  private static final class Grammar {
    static final String NUMBER = "(?:0|[1-9][0-9]*)";
    static final String VERSION = NUMBER + "\\." + NUMBER + "\\." + NUMBER;
    static final String LABEL = "[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?";
    static final String QUALIFIED_NAME =
        "(?=[^/]{1,253}/)" + LABEL + "(?:\\." + LABEL + ")+/[a-z][a-z0-9-]{0,63}";

    private Grammar() {}
  }
}
