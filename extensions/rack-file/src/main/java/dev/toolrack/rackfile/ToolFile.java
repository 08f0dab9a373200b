package dev.toolrack.rackfile;

import dev.toolrack.Tool;
import java.nio.file.Path;
import java.util.List;

/** Reads tool definitions from a file in YAML or JSON. */
public final class ToolFile {
  private ToolFile() {}

  /**
   * Reads one definition or a list of them. The file is YAML if its name ends in {@code .yaml} or
   * {@code .yml}, and otherwise JSON. No {@code ${NAME}} in it is replaced.
   *
   * @throws dev.toolrack.DefinitionException naming the file, the line, the field and the fix
   * @throws java.io.UncheckedIOException if the file cannot be read
   */
  public static List<Tool> read(Path file) {
    return definitionsIn(new FileLocation.OnDisk(file)).stream().map(ToolFile::tool).toList();
  }

  static List<FilePart> definitionsIn(FileLocation file) {
    FilePart root = FileText.read(file, file.fileName().matches("(?is).*\\.ya?ml"));
    if (root.value().isMissingNode()) {
      throw root.refuse("the file is empty. Write a tool's definition in it.");
    }
    return root.value().isArray() ? root.items() : List.of(root);
  }

  static Tool tool(FilePart definition) {
    return definition.attempt(() -> Tool.fromJson(definition.value()));
  }
}
