package dev.toolrack.openapi;

import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Handles the credentials that a document lists as ordinary parameters or body fields. */
final class SecretParameters {
  private static final Pattern CREDENTIAL =
      Pattern.compile(
          "(?i)(?:.*(?:api|access|auth|app|application|bearer|client|consumer|license|private|secret|session|subscription)"
              + "[-_.]?(?:key|secret)|.*(?:api|access|auth|app|bearer|private|refresh|security|session)[-_.]?token"
              + "|(?:x-)?(?:token|secret|password|passwd))");

  private final Map<String, String> secretNames;
  private final Consumer<String> note;
  private final Set<String> unused;
  private final Set<String> seen = new HashSet<>();
  private final Set<String> judged = new HashSet<>();

  SecretParameters(Map<String, String> secretNames, Consumer<String> note) {
    this.secretNames = secretNames;
    this.note = note;
    this.unused = new LinkedHashSet<>(secretNames.keySet());
  }

  /** Sends the secret that the host named for this argument, and returns whether there is one. */
  boolean fill(Argument argument, HttpConfiguration request, Map<String, String> needed) {
    Argument.Place place = argument.place();
    for (Map.Entry<String, String> entry : secretNames.entrySet()) {
      seen.add(argument.wireName());
      if (place.key(entry.getKey()).equals(place.key(argument.wireName()))) {
        unused.remove(entry.getKey());
        if (!request.has(place, argument.wireName())) {
          request.add(place, argument.wireName(), "{{secret:" + entry.getValue() + "}}");
          needed.put(entry.getValue(), "the value of " + ImportedNames.quote(entry.getKey()));
        }
        return true;
      }
    }
    return false;
  }

  /** A name is only a hint, so the host decides. Each name is noted once in a document. */
  void noteIfCredential(Argument argument) {
    String name = argument.wireName();
    boolean first =
        name.equals("key")
            ? isCalledApiKey(argument) && judged.add(name)
            : judged.add(name) && CREDENTIAL.matcher(name).matches();
    if (first) {
      note.accept(
          "the "
              + argument.place().label()
              + (argument.place() == Argument.Place.BODY ? " field " : " parameter ")
              + ImportedNames.quote(name)
              + " looks like a credential, and the model is asked for it. To send a secret there, make it a secret parameter of the import");
    }
  }

  private static boolean isCalledApiKey(Argument argument) {
    return argument.schema().description().toLowerCase(Locale.ROOT).contains("api key");
  }

  void checkNames() {
    if (!unused.isEmpty()) {
      String name = unused.iterator().next();
      throw new DefinitionException(
          "no tool has a parameter, or a field at the top of its body, named "
              + ImportedNames.quote(name)
              + "."
              + Configuration.didYouMean(name, seen));
    }
  }
}
