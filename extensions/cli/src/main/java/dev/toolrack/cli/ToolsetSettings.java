package dev.toolrack.cli;

import dev.toolrack.Approve;
import dev.toolrack.DefinitionException;
import dev.toolrack.Mode;
import dev.toolrack.Rate;
import dev.toolrack.Toolset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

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

  @Option(
      names = "--approve",
      paramLabel = "CALLS",
      converter = ApproveName.class,
      description = "Which calls wait for a person's approval: none, destructive or writes.")
  @Nullable Approve approve;

  @Option(
      names = "--ask-caller",
      negatable = true,
      description = "Let an MCP client's own user approve its calls.")
  @Nullable Boolean askCaller;

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "How often each caller may call: N/s, N/min, N/h, or none to lift the limit.")
  @Nullable String rate;

  /** Refuses wrong usage before the store is opened. */
  void check() {
    if (Stream.of(mode, pinned, maxResultChars, approve, askCaller, rate)
        .allMatch(Objects::isNull)) {
      throw new WrongUsage(
          "give --approve, --ask-caller, --rate, --mode, --pin or --max-result-chars.");
    }
    parsedRate();
  }

  private @Nullable Rate parsedRate() {
    try {
      return rate == null || rate.equals("none") ? null : Rate.parse(rate);
    } catch (DefinitionException e) {
      throw new WrongUsage("--rate takes N/s, N/min or N/h with N at least 1, or none.");
    }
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
    if (approve != null) {
      set.approve(approve);
    }
    if (askCaller != null) {
      set.askCaller(askCaller);
    }
    if (rate != null) {
      set.rate(parsedRate());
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
    if (set.approve() != Approve.NONE) {
      parts.add(
          (set.approve() == Approve.WRITES ? "writes" : "destructive calls") + " need approval");
    }
    if (set.asksCaller()) {
      parts.add("asks the caller");
    }
    set.rate().ifPresent(limit -> parts.add("at most " + limit));
    return String.join(", ", parts);
  }

  /** Reads the value of {@code --approve}. */
  static final class ApproveName implements ITypeConverter<Approve> {
    @Override
    public Approve convert(String name) {
      try {
        return Approve.fromJsonName(name);
      } catch (DefinitionException e) {
        throw new TypeConversionException("give none, destructive or writes");
      }
    }
  }
}
