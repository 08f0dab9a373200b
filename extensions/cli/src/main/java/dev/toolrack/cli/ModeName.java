package dev.toolrack.cli;

import dev.toolrack.DefinitionException;
import dev.toolrack.Mode;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads the value of {@code --mode}. */
final class ModeName implements ITypeConverter<Mode> {
  @Override
  public Mode convert(String name) {
    try {
      return Mode.fromJsonName(name);
    } catch (DefinitionException e) {
      throw new TypeConversionException("give list, search or code");
    }
  }
}
