package dev.toolrack.sandbox;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What the host must know to start workers for a language.
 *
 * @param type the target type, which also names threads
 * @param mainClass a class whose {@code main} calls {@link WorkerLoop#serve}
 * @param libraries the name of one class from each library that the worker needs; the host locates
 *     these classes and never loads them
 * @param services the providers that those libraries declare, by service
 */
public record Language(
    String type, Class<?> mainClass, List<String> libraries, Map<String, List<String>> services) {
  private static final String REGEX = "com.oracle.truffle.regex.RegexLanguageProvider";
  private static final String ATTACH =
      "com.oracle.truffle.polyglot.JDKSupportLibTruffleAttachResourceProvider";
  private static final List<String> TRUFFLE =
      List.of(
          "org.graalvm.polyglot.Engine",
          "org.graalvm.collections.Pair",
          "org.graalvm.nativeimage.ImageInfo",
          "org.graalvm.word.WordBase",
          "com.oracle.truffle.api.Truffle",
          REGEX,
          "org.graalvm.shadowed.com.ibm.icu.util.ULocale");

  /** Copies the collections. */
  public Language {
    libraries = List.copyOf(libraries);
    services = Map.copyOf(services);
  }

  /**
   * Describes a GraalVM language by what it adds to the libraries that they all need.
   *
   * @param provider its {@code TruffleLanguageProvider}
   * @param resources its {@code InternalResourceProvider}s
   * @param libraries one class from each further library
   */
  public static Language onTruffle(
      String type,
      Class<?> mainClass,
      String provider,
      List<String> resources,
      List<String> libraries) {
    return new Language(
        type,
        mainClass,
        Stream.of(TRUFFLE, List.of(provider), resources, libraries).flatMap(List::stream).toList(),
        Map.of(
            "com.oracle.truffle.api.provider.TruffleLanguageProvider",
            List.of(provider, REGEX),
            "com.oracle.truffle.api.provider.InternalResourceProvider",
            Stream.concat(Stream.of(ATTACH), resources.stream()).toList()));
  }
}
