package dev.toolrack.js;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.graalvm.polyglot.Source;

/**
 * The scripts that a worker ran last. The engine keeps a parsed script for as long as its {@link
 * Source} is reachable, so this decides what is not parsed again.
 */
final class Scripts {
  /** What a script is called in stack traces. */
  static final String NAME = "tool.js";

  /** Reached only by code that has not returned. */
  private static final String CALL_MAIN =
      ";if (typeof main === 'function') return main(arguments[0]);";

  // A parsed script is many times the size of its text, and shares the heap with running ones.
  private static final int MAX_SCRIPTS = 256;
  private static final int MAX_CHARS = 256 * 1024;

  /**
   * A script that is ready to run.
   *
   * @param source a function from the arguments to the script's own async function
   */
  record Script(Source source, boolean reachesWebGlobals) {}

  private final Map<String, Script> recent = new LinkedHashMap<>(16, 0.75f, true);
  private long chars;

  /** Puts code between two pieces of text, leaving each of its lines at the author's number. */
  static Source.Builder wrap(String before, String code, String after) {
    return Source.newBuilder("js", before + code + "\n" + after, NAME);
  }

  synchronized Script get(String code) {
    Script script = recent.get(code);
    if (script == null) {
      // The names are in an outer scope so that a script may declare its own "args" or "params".
      Source source =
          wrap("(args, params) => async function () {", code, CALL_MAIN + "}").buildLiteral();
      script = new Script(source, WebGlobals.reachableFrom(code));
      chars += code.length();
      makeRoom();
      recent.put(code, script);
    }
    return script;
  }

  private void makeRoom() {
    Iterator<String> oldestFirst = recent.keySet().iterator();
    while (oldestFirst.hasNext() && (recent.size() >= MAX_SCRIPTS || chars > MAX_CHARS)) {
      chars -= oldestFirst.next().length();
      oldestFirst.remove();
    }
  }
}
