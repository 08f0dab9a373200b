package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.toolrack.json.Json;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.regex.Pattern;

/** Makes the names of tools and arguments, which must be ones that every model API takes. */
final class ImportedNames {
  static final int MAX_LENGTH = 64;
  private static final int HASH_LENGTH = 8;
  private static final int MAX_QUOTED = 120;
  private static final Pattern ARGUMENT = Pattern.compile("[A-Za-z_][A-Za-z0-9_]{0,63}");
  private static final Pattern WORD_BREAK =
      Pattern.compile(
          "[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z](?!s(?![a-z]))[a-z])");
  private static final Pattern LOWER_CASE = Pattern.compile("[a-z0-9]++(?:[-_/][a-z0-9]++)*+");
  private static final Pattern ACCENTS = Pattern.compile("\\p{M}");
  private static final Pattern ILLEGAL = Pattern.compile("[^A-Za-z0-9_]+");

  private ImportedNames() {}

  static String snakeCase(String text) {
    // Most ids are in lower case already, and need no search for humps.
    if (LOWER_CASE.matcher(text).matches()) {
      return text.replace('-', '_').replace('/', '_');
    }
    return WORD_BREAK
        .splitAsStream(withoutAccents(text))
        .filter(word -> !word.isEmpty())
        .collect(joining("_"))
        .toLowerCase(Locale.ROOT);
  }

  /**
   * Names each operation, by its label. A name that is too long or is wanted twice ends in a hash
   * of what the operation alone says, so neither order nor filters change it.
   */
  static Map<String, String> ofTools(List<Operation> all, String prefix, int maxLength) {
    Map<String, List<Operation>> wanting = new HashMap<>();
    for (Operation operation : all) {
      String id = snakeCase(operation.id());
      String own = id.isEmpty() ? snakeCase(operation.label()) : id;
      String name = notStartingWithDigit(prefix.isEmpty() ? own : prefix + "_" + own);
      wanting.computeIfAbsent(name, n -> new ArrayList<>()).add(operation);
    }
    Map<String, String> names = new HashMap<>();
    wanting.forEach(
        (name, operations) -> {
          for (Operation operation : operations) {
            String unique =
                operations.size() > 1
                    ? hashed(name, operation.label(), maxLength)
                    : name.length() > maxLength ? hashed(name, name, maxLength) : name;
            names.put(operation.label(), unique);
          }
        });
    return names;
  }

  /** Names arguments that come in order of precedence. Whoever can keeps the name on the wire. */
  static List<String> ofArguments(List<Argument> arguments) {
    Set<String> taken = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (Argument argument : arguments) {
      String wire = argument.wireName();
      names.add(ARGUMENT.matcher(wire).matches() && taken.add(wire) ? wire : "");
    }
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).isEmpty()) {
        Argument argument = arguments.get(i);
        String name = legal(argument.wireName());
        names.set(
            i,
            unique(
                taken.contains(name) ? legal(argument.place().label() + "_" + name) : name, taken));
      }
    }
    return names;
  }

  /** Returns the name, or it with a number, and records it as taken. */
  static String unique(String name, Set<String> taken) {
    String unique = name;
    for (int n = 2; !taken.add(unique); n++) {
      unique = name.substring(0, Math.min(name.length(), MAX_LENGTH - HASH_LENGTH)) + "_" + n;
    }
    return unique;
  }

  static String legal(String wireName) {
    String spelt =
        withoutAccents(wireName)
            .replace("<=", " le ")
            .replace(">=", " ge ")
            .replace("!=", " ne ")
            .replace("<", " lt ")
            .replace(">", " gt ");
    String name =
        notStartingWithDigit(
            ILLEGAL.splitAsStream(spelt).filter(word -> !word.isEmpty()).collect(joining("_")));
    return name.isEmpty()
        ? hashed("arg", wireName, MAX_LENGTH)
        : name.length() > MAX_LENGTH ? hashed(name, wireName, MAX_LENGTH) : name;
  }

  /** Quotes a document's text for a message. */
  static String quote(String text) {
    return Json.write(text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text);
  }

  private static String hashed(String name, String identity, int maxLength) {
    String hash =
        UUID.nameUUIDFromBytes(identity.getBytes(UTF_8)).toString().substring(0, HASH_LENGTH);
    return name.substring(0, Math.min(name.length(), maxLength - HASH_LENGTH - 1)) + "_" + hash;
  }

  private static String notStartingWithDigit(String name) {
    return !name.isEmpty() && Character.isDigit(name.charAt(0)) ? "_" + name : name;
  }

  private static String withoutAccents(String text) {
    return ACCENTS.matcher(Normalizer.normalize(text, Normalizer.Form.NFKD)).replaceAll("");
  }
}
