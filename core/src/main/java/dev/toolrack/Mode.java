package dev.toolrack;

import java.util.Locale;
import java.util.stream.Stream;

/** How a view offers its tools. In each mode, a call runs through the same pipeline. */
public enum Mode {
  /** Every tool is listed. */
  LIST,

  /** The pinned tools are listed, and a few with which the model finds and calls the others. */
  SEARCH,

  /**
   * Like {@link #SEARCH}, but the model calls the others from JavaScript, so it needs that target.
   */
  CODE;

  /** Returns the name that JSON and the command line use, such as {@code search}. */
  public String jsonName() {
    return name().toLowerCase(Locale.ROOT);
  }

  /**
   * Returns the mode of a {@link #jsonName()}.
   *
   * @throws DefinitionException for any other name
   */
  public static Mode fromJsonName(String name) {
    return Stream.of(values())
        .filter(mode -> mode.jsonName().equals(name))
        .findFirst()
        .orElseThrow(() -> new DefinitionException("mode must be list, search or code."));
  }
}
