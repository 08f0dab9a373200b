package dev.toolrack.mcptarget;

import dev.toolrack.DefinitionException;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Text in which {@code {{secret:name}}} stands for a secret. A value is never scanned again. */
record SecretText(String text) {
  private static final Pattern SECRET =
      Pattern.compile("\\{\\{\\s*+secret\\s*+:\\s*+([A-Za-z0-9_.-]{1,128}+)\\s*+}}");
  private static final Pattern ESCAPE_OR_SECRET = Pattern.compile("\\\\\\{\\{|" + SECRET.pattern());

  static SecretText parse(String text, Function<String, DefinitionException> refuse) {
    if (ESCAPE_OR_SECRET.matcher(text).replaceAll(" ").contains("{{")) {
      throw refuse.apply(
          "has a placeholder other than {{secret:name}}. Write \\{{ for the braces themselves.");
    }
    return new SecretText(text);
  }

  static boolean namesSecret(String text) {
    return SECRET.matcher(text).find();
  }

  /** Returns the name of the secret that is the whole text, if one is. */
  Optional<String> soleSecret() {
    Matcher whole = SECRET.matcher(text);
    return whole.matches() ? Optional.of(whole.group(1)) : Optional.empty();
  }

  Stream<String> secrets() {
    return ESCAPE_OR_SECRET
        .matcher(text)
        .results()
        .map(found -> found.group(1))
        .filter(Objects::nonNull);
  }

  String render(UnaryOperator<String> secrets) {
    return ESCAPE_OR_SECRET
        .matcher(text)
        .replaceAll(
            found ->
                found.group(1) == null
                    ? "{{"
                    : Matcher.quoteReplacement(secrets.apply(found.group(1))));
  }
}
