package dev.toolrack.js;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.graalvm.polyglot.Context;
import org.graalvm.polyglot.Source;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * The Java half of {@code web-globals.js}, which gives scripts the globals that browsers and Node
 * share. Contexts share the parsed code, and each one evaluates it anew. Thread-safe.
 */
final class WebGlobals {
  /** The globals' names, and then the ways to reach a global without writing its name. */
  private static final Pattern MENTION =
      Pattern.compile(
          "\\b(?:atob|btoa|crypto|DOMException|queueMicrotask|structuredClone|URL|URLSearchParams"
              + "|globalThis|this|eval|Function|constructor)\\b|\\\\u");

  private static final Pattern CORE_JS_MODULE =
      Pattern.compile("(?:internals|modules)/[a-z][a-z0-9.-]*");

  private final Map<String, Source> sources = new ConcurrentHashMap<>();

  /** Tells whether code could see these globals. Declaring them for other code is wasted time. */
  static boolean reachableFrom(String code) {
    return MENTION.matcher(code).find();
  }

  /** Declares the globals. Each is made when the script first reads it. */
  void declareIn(Context context) {
    ProxyExecutable coreJsLoader = none -> context.eval(source("core-js-loader.js"));
    ProxyExecutable coreJsModule = names -> context.eval(coreJsModule(names[0].asString()));
    context
        .eval(source("web-globals.js"))
        .executeVoid(ByteFunctions.asObject(), coreJsLoader, coreJsModule);
  }

  private Source source(String name) {
    return sources.computeIfAbsent(name, Resources::source);
  }

  private Source coreJsModule(String name) {
    if (!CORE_JS_MODULE.matcher(name).matches()) {
      throw new IllegalArgumentException("core-js has no such module");
    }
    return sources.computeIfAbsent("core-js/" + name + ".js", WebGlobals::asFunction);
  }

  private static Source asFunction(String file) {
    String text = "(function (module, exports, require) {" + Resources.text(file) + "\n})";
    return Source.newBuilder("js", text, file).buildLiteral();
  }
}
