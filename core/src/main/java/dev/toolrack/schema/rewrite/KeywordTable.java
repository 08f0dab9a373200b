package dev.toolrack.schema.rewrite;

import java.util.List;
import java.util.Set;

/** What a rewrite must know about each keyword of draft 2020-12. */
public final class KeywordTable {
  /** Keywords that constrain nothing. */
  public static final Set<String> ANNOTATIONS =
      Set.of("description", "title", "default", "examples", "deprecated", "readOnly", "writeOnly");

  /** How a keyword's value holds subschemas. */
  enum Holds {
    NONE,
    ONE,
    LIST,
    MAP
  }

  private KeywordTable() {}

  static Holds holds(String keyword) {
    return switch (keyword) {
      case "additionalProperties", "unevaluatedProperties", "propertyNames" -> Holds.ONE;
      case "items", "unevaluatedItems", "contains", "contentSchema" -> Holds.ONE;
      case "not", "if", "then", "else" -> Holds.ONE;
      case "allOf", "anyOf", "oneOf", "prefixItems" -> Holds.LIST;
      case "properties", "patternProperties", "dependentSchemas" -> Holds.MAP;
      default -> Holds.NONE;
    };
  }

  /** Returns whether a keyword can constrain a value of this type. */
  static boolean appliesTo(String keyword, String type) {
    return switch (keyword) {
      case "properties",
          "required",
          "additionalProperties",
          "patternProperties",
          "propertyNames",
          "minProperties",
          "maxProperties",
          "dependentRequired",
          "dependentSchemas",
          "unevaluatedProperties" ->
          type.equals("object");
      case "items",
          "prefixItems",
          "contains",
          "minContains",
          "maxContains",
          "minItems",
          "maxItems",
          "uniqueItems",
          "unevaluatedItems" ->
          type.equals("array");
      case "minLength", "maxLength", "pattern" -> type.equals("string");
      case "minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf" ->
          type.equals("number") || type.equals("integer");
      default -> true;
    };
  }

  /** Returns 1 for a lower bound, -1 for an upper bound, and 0 for any other keyword. */
  static int boundDirection(String keyword) {
    return switch (keyword) {
      case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties" -> 1;
      case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties" -> -1;
      default -> 0;
    };
  }

  /** Returns the keywords that make one rule with this one, and so must stay in one schema. */
  public static List<String> groupOf(String keyword) {
    return switch (keyword) {
      case "if", "then", "else" -> List.of("if", "then", "else");
      case "contains", "minContains", "maxContains" ->
          List.of("contains", "minContains", "maxContains");
      default -> List.of(keyword);
    };
  }
}
