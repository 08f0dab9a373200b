package dev.toolrack.cli;

import dev.toolrack.Mode;
import dev.toolrack.Toolset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code toolsets configure}. */
final class ToolsetSettings {
  @Option(
      names = "--mode",
      paramLabel = "MODE",
      converter = ModeName.class,
      description = "list offers every tool. With search or code, the model looks for them.")
  @Nullable Mode mode;

  @Option(
      names = "--pin",
      paramLabel = "TOOL",
      description = "A member to list in every mode. Can be repeated. An empty name unpins all.")
  @Nullable List<String> pinned;

  @Option(
      names = "--max-result-chars",
      paramLabel = "N",
      description = "Trim longer results. At least 1000, or 0 for no budget.")
  @Nullable Integer maxResultChars;

  boolean isEmpty() {
    return mode == null && pinned == null && maxResultChars == null;
  }

  void applyTo(Toolset.Builder set) {
    if (mode != null) {
      set.mode(mode);
    }
    if (pinned != null) {
      set.pin(pinned.stream().filter(name -> !name.isEmpty()).toList());
    }
    if (maxResultChars != null) {
      set.maxResultChars(maxResultChars);
    }
  }

  /** Returns the settings that are not at their defaults, in words. */
  static String describe(Toolset set) {
    List<String> parts = new ArrayList<>();
    if (set.mode() != Mode.LIST) {
      parts.add(set.mode().jsonName() + " mode");
    }
    if (!set.pinned().isEmpty()) {
      parts.add("pins " + String.join(" ", set.pinned()));
    }
    set.maxResultChars()
        .ifPresent(
            chars ->
                parts.add(chars == 0 ? "whole results" : "results up to " + chars + " characters"));
    return String.join(", ", parts);
  }
}
