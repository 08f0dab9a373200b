package dev.toolrack.js;

import dev.toolrack.sandbox.ScriptException;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.PolyglotException;
import org.graalvm.polyglot.SourceSection;

/** Decides, by parsing alone, whether code is exactly one function body. */
final class SyntaxCheck {
  private static final Pattern POSITION =
      Pattern.compile("^SyntaxError: (?:" + Pattern.quote(Scripts.NAME) + ":\\d+:\\d+ )?");

  /** A fault at an offset from the start of the author's code. */
  private record Fault(int offset, String message) {}

  private SyntaxCheck() {}

  /**
   * Parses the code as the body of a declaration and of a method. Code that closes its function
   * early can be valid as either, but never as both: only a comma or a brace may follow the method,
   * and neither may follow the declaration.
   */
  static void run(Context context, String code) throws ScriptException {
    Optional<Fault> first =
        Stream.of(
                parse(context, "async function f() {", code, "}"),
                parse(context, "({ async f() {", code, "} })"))
            .flatMap(Optional::stream)
            .min(Comparator.comparingInt(Fault::offset));
    if (first.isPresent()) {
      throw new ScriptException(first.get().message());
    }
  }

  private static Optional<Fault> parse(Context context, String before, String code, String after) {
    try {
      context.parse(Scripts.wrap(before, code, after).cached(false).buildLiteral());
      return Optional.empty();
    } catch (PolyglotException e) {
      if (e.isInternalError()) {
        throw e;
      }
      // The lines after the first quote the wrapper, and faults that follow from the first.
      String firstLine = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
      String reason = POSITION.matcher(firstLine).replaceFirst("");
      if (reason.endsWith("found import") || reason.endsWith("found export")) {
        reason = "a script is not a module. Remove the import or export";
      }
      SourceSection place = e.getSourceLocation();
      if (place == null) {
        return Optional.of(new Fault(0, "cannot be parsed: " + reason));
      }
      int offset = place.getCharIndex() - before.length();
      if (offset >= code.length()) {
        return Optional.of(new Fault(offset, atEnd(code)));
      }
      return Optional.of(new Fault(offset, onLine(place.getStartLine(), reason)));
    }
  }

  /**
   * The parser stumbled over the wrapper, so its own words would name text the author never saw.
   */
  private static String atEnd(String code) {
    return onLine(code.lines().count(), "the code ends early, or its brackets do not match");
  }

  private static String onLine(long line, String reason) {
    return "has a syntax error on line " + line + ": " + reason;
  }
}
