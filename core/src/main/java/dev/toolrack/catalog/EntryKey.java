package dev.toolrack.catalog;

import static java.util.Objects.requireNonNull;

import dev.toolrack.DefinitionException;
import java.util.regex.Pattern;

/** The names that secrets and records may have. */
final class EntryKey {
  private static final Pattern FORM = Pattern.compile("[A-Za-z0-9_.-]{1,128}");

  private static final Pattern KIND = Pattern.compile("[a-z0-9][a-z0-9-]{0,63}");

  private EntryKey() {}

  /** Refuses a value as a field of the named subject, unless it is such a name. */
  static void check(String kind, String subject, String field, String value) {
    if (!FORM.matcher(requireNonNull(value, field)).matches()) {
      throw new DefinitionException(
          kind, subject, field + " must be 1 to 128 ASCII letters, digits, _, . or -.");
    }
  }

  /** Returns the name of a collection of records, or refuses it. */
  static String checkKind(String kind) {
    if (!KIND.matcher(requireNonNull(kind, "kind")).matches()) {
      throw new DefinitionException(
          "records",
          kind,
          "kind must be 1 to 64 lower-case ASCII letters, digits or -, such as api-key.");
    }
    return kind;
  }
}
