package dev.toolrack.sandbox;

import java.util.List;

/**
 * What the host must know to start workers for a language.
 *
 * @param type the target type, which also names threads
 * @param mainClass a class whose {@code main} calls {@link WorkerLoop#serve}
 * @param libraries the name of one class from each library that the worker needs; the host locates
 *     these classes and never loads them
 */
public record Language(String type, Class<?> mainClass, List<String> libraries) {

  /** Copies the list. */
  public Language {
    libraries = List.copyOf(libraries);
  }
}
