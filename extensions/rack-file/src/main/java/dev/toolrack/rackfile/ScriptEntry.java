package dev.toolrack.rackfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import dev.toolrack.Target;
import dev.toolrack.script.ScriptSource;
import dev.toolrack.script.ScriptTarget;
import dev.toolrack.yaml.YamlReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;

/** Reads an entry of {@code scripts}. Only this class needs a script target's module. */
final class ScriptEntry {
  private static final int MAX_MEBIBYTES = 2;

  private ScriptEntry() {}

  static Connector read(FilePart entry, FileLocation file, Target target) {
    if (!(target instanceof ScriptTarget scripts)) {
      throw entry.refuse("the " + target.type() + " target is not one that reads script files.");
    }
    ScriptSource source = entry.attempt(() -> ScriptSource.of(file.fileName(), text(file)));
    FileLocation beside = file.sibling(source.name() + ".schema.json");
    if (entry.has("inputSchema") || beside.exists()) {
      FilePart schema =
          entry.has("inputSchema") ? entry.get("inputSchema") : FileText.read(beside, false);
      source = source.withSchema(schema.attempt(() -> InputSchema.fromJson(schema.value())));
    }
    ScriptSource named = entry.has("name") ? source.withName(entry.get("name").text()) : source;
    return entry.attempt(() -> scripts.connector(named));
  }

  private static String text(FileLocation file) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(file.bytes(MAX_MEBIBYTES))).toString();
    } catch (CharacterCodingException e) {
      throw new DefinitionException(file.label() + " " + YamlReader.NOT_UNICODE);
    }
  }
}
